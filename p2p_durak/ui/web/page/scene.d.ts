// What the program sends. `ui/present/scenes.py` and `offers.py` say what each field means, and
// `ui/web/scene_data.py` adds the few that only the page needs.

/** Its rank and then its suit's letter, as in "10H". */
export type Card = string;

export interface Line {
  text: string;
  tone: string;
}

export interface Offer {
  id: string;
  label: string;
  spoken: string;
  kind: "card" | "play" | "answer" | "button" | "item" | "menu";
  note: string;
  why_not: string;
  confirm: string;
  value: string;
  choices: string[];
  field: { text: string; limit: number; is_inline: boolean } | null;
  group: string;
  is_idle: boolean;
  stays: boolean;
  stands_for: string[];
  held: Card[];
  onto: Card | null;
}

export interface Grid {
  title: string;
  heads: string[];
  rows: [string, number[]][];
}

export interface Plot {
  title: string;
  percents: number[];
  marked: number[];
  mark: string;
}

export interface Sheet {
  id: string;
  title: string;
  lines: Line[];
  grids: Grid[];
  plot: Plot | null;
  rows: Offer[];
  buttons: Offer[];
  typing: Offer | null;
  is_inline: boolean;
  from_end: boolean;
}

export interface Banner {
  line: Line;
  topic: string;
  left: number | null;
}

export interface Proposal {
  heading: string;
  changes: string[];
}

export interface Seat {
  seat: number;
  name: string;
  cards: number;
  holds: string;
  role: Line;
  standing: Line;
  team: string;
  team_name: string;
  is_friend: boolean;
  is_due: boolean;
  defends: boolean;
  is_present: boolean;
  has_cap: boolean;
  speech: string;
  shown: Card | null;
  open_hand: Card[];
}

export interface HandCard {
  card: Card;
  offer: string;
  is_lit: boolean;
  is_waiting: boolean;
  transfers: boolean;
  shows: boolean;
}

export interface Laid {
  attack: Card;
  defence: Card | null;
  thrower: number | null;
}

export interface Piles {
  trump: string;
  turned: Card | null;
  stock: number;
  discards: number;
  trump_name: string;
  stock_name: string;
  discards_name: string;
}

export interface Ending {
  order: { place: number | null; name: Line; score: string; has_cap: boolean }[];
  order_title: string;
  has_durak: boolean;
  left: { caption: string; cards: Card[]; hidden: number; trump: string } | null;
  excuse: string;
  running: number;
  epaulettes: Card[];
  taunts: string[];
  footnotes: string[];
}

export interface Timeline {
  at: number;
  steps: number;
  bouts: number[];
  remarks: number[];
}

export interface Game {
  kind: "GameScene";
  seats: Seat[];
  banner: Banner;
  spoken: string;
  piles: Piles | null;
  bout: Laid[];
  hand: HandCard[] | null;
  hand_of: string;
  asking: string;
  deal: string;
  throws_now: boolean;
  is_deciding: boolean;
  first: string;
  turn: string;
  hinted: Card[];
  shuffles: [string, Line][];
  claim: Card[];
  ending: Ending | null;
  proposal: Proposal | null;
  coach: string;
  log: Line[];
  is_checked: boolean;
  timeline: Timeline | null;
}

export interface LobbySeat {
  name: string;
  offer: string;
  team: string;
  has_cap: boolean;
  score: string;
  notes: Line;
  level: string;
  readiness: Line;
  is_me: boolean;
  is_ready: boolean;
  is_present: boolean;
}

export interface Lobby {
  kind: "LobbyScene";
  terms: string;
  short_terms: string;
  address: string;
  seats: LobbySeat[];
  capacity: number;
  footnotes: Line[];
  proposal: Proposal | null;
  banner: Banner;
  log: Line[];
}

export interface NearbyTable {
  offer: string;
  number: number;
  name: string;
  state: Line;
  players: string;
  terms: string;
  is_playing: boolean;
  advice: string;
}

export interface Home {
  kind: "HomeScene";
  name: string;
  tables: NearbyTable[];
  no_tables: Line;
}

export interface Scene {
  place: {
    title: string;
    body: Game | Lobby | Home | { kind: "WaitScene"; text: string };
    aside: string;
    notice: Line | null;
    topic: string;
    alert: string;
    needs_player: boolean;
    runs_unattended: boolean;
  };
  offers: Offer[];
  sheets: Sheet[];
  notice: Line | null;
  moment: number;
  unsettled: string[];
  /** The command that returns to this table. */
  resume: string;
  lang: string;
  theme: string;
  four_colour: boolean;
  words: Record<string, string>;
  /** By card, its index and its spoken name. */
  deck: Record<Card, [string, string]>;
  /** By the first word of an offer's id. */
  keys: Record<string, string>;
}

/** A cue is a line to announce, or null for the bell. */
export type Received =
  { key: string } | { parting: string[] } | { scene: Scene; cues: (string | null)[] };

export type Sent =
  | { do: "choose"; id: string; moment: number; value?: number | string | undefined }
  | { do: "back" | "touch" }
  | { do: "typing"; is_typing: boolean };

/** What every part of the page is drawn from. */
export interface Shown {
  scene: Scene;
  offer(id: string): Offer | undefined;
  choose(id: string, value?: number | string): void;
  send(message: Sent): void;
}
