"""The list of the tables nearby, whenever it changes."""

import contextlib
from collections.abc import AsyncGenerator

from p2p_durak.net.adapters import Adapters
from p2p_durak.net.find_table import listen
from p2p_durak.net.mdns import Mdns
from p2p_durak.net.txt_record import tables
from p2p_durak.table.api.views import Foreign, Listing


async def browse(adapters: Adapters) -> AsyncGenerator[tuple[Listing | Foreign, ...], None]:
    mdns, last = Mdns(), None
    try:
        async with contextlib.aclosing(listen(mdns, adapters)) as changes:
            async for _ in changes:
                nearby: tuple[Listing | Foreign, ...] = tables(mdns.adverts) + mdns.foreign
                if nearby != last:
                    yield (last := nearby)
    finally:
        await mdns.close()
