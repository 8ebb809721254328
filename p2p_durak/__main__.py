import sys

from p2p_durak.cli import main

sys.exit(main())
