// The engine's views, as far as the pages read them. `catch21_control/protocol` has them whole.

export interface SeatView {
  seat: number;
  name: string;
  title: string;
  state: string;
  rival: string;
  cards: string[];
  total: number;
  points: number | null;
  chips: number;
}

export interface Player {
  seat: number;
  name: string;
  cards: string[];
  total: number;
  status: string;
  points: number;
  chips: number;
  cash: number;
}

export interface Action {
  command: string;
  label: string;
  enabled: boolean;
  outcome: string;
  costly: boolean;
}

export interface HostCard {
  title: string;
  letter: string;
  source: string;
  text: string;
  answer: string;
  accepted: string[];
  choices: string[];
  category: string;
  note: string;
}

export interface Press {
  seat: number;
  after_us: number;
  outcome: string;
  resolution_us: number | null;
  flag: string | null;
}

interface Board {
  columns: string[][];
  chips: number;
}

export interface HostView {
  stage: string | null;
  stage_title: string;
  hold: boolean;
  players: Player[];
  edition: { points: boolean } | null;
  floor: number | null;
  control: number | null;
  winner: number | null;
  champion: number | null;
  locked_out: number[];
  offered: string | null;
  question: { number: number; status: string } | null;
  tiebreak: { cards: { seat: number; card: string }[] } | null;
  bonus: { totals: number[] } | null;
  board: Board | null;
  what_if: { totals: number[] } | null;
  what_if_board: Board | null;
  host_card: HostCard | null;
  waiting: string;
  host_line: string;
  host_message: string;
  spoken_names: string[];
  legal_choices: Action[];
  answer_left_s: number | null;
}

export interface RemoteView extends HostView {
  revision: number;
  actions: Action[];
  may_start: boolean;
  card_due: boolean;
  exposed: string[];
  seen: string[];
}

export interface JudgeView extends HostView {
  revision: number;
  actions: Action[];
  press_details: Press[];
  next_question: HostCard | null;
  answers_given: { seat: number; text: string }[];
  answer_aired: boolean;
}
