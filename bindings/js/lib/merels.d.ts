// The arguments and the answers are those of the HTTP API, which docs/http-api.md describes.

export type Value = "win" | "draw" | "loss";
export type Side = "white" | "black";
export type Ending = "two-men" | "blocked" | "full-board" | "counter" | "repetition";
export type Variant = "nine" | "twelve" | "morabaraba" | "lasker";

/** The rules that an answer was given under. A limit is in plies, and null if there is none. */
export interface Rules {
  variant: Variant;
  flying: boolean;
  draw_after: number | null;
  repetition: boolean;
  take_from_mills: boolean;
  return_ban: boolean;
  endgame_draw_after: number | null;
  fly_after_placing: boolean;
}

/** A rule that is left out is at its default, or as the record has it. */
export interface Params extends Partial<
  Omit<Rules, "variant" | "draw_after" | "endgame_draw_after">
> {
  variant?: Variant | "morabaraba-tournament";
  draw_after?: number | "never" | null;
  endgame_draw_after?: number | "never" | null;
  /** How moves are spelt, if by numbers. */
  numbering?: "playok" | "openspiel" | "mssa" | "triples";
}

export interface Query extends Params {
  /** In any notation. With `moves`, it may be left out, and is then the start. */
  position?: string;
  /** To be played first. */
  moves?: string | string[];
  /** Adds a line of best play. */
  line?: boolean;
  /** Adds the replies that lose after each drawing move. */
  traps?: boolean;
  /** Adds the reason behind the best move. */
  why?: boolean;
}

export interface Worth {
  /** For the side to move, or for a move's maker. */
  value: Value;
  /** The plies to the next capture or the end. */
  dtz: number | null;
  /** The plies to the end, where the tables have them. */
  dtm: number | null;
  /** False where `dtm` is only a lower bound. */
  dtm_exact: boolean | null;
}

export interface RankedMove extends Worth {
  move: string;
  /** True if it draws by repetition. */
  repetition?: boolean;
}

export interface Trap {
  move: string;
  losing_replies: number;
  replies: number;
  kind: "trap" | "quiet" | "threat" | "harmless";
  grade: number;
  losing: string[];
  holding: string[];
  natural: string[];
}

export interface Refutation {
  line: string[];
  key_plies: number;
  reasons: string[];
}

export interface Explained extends Worth, Refutation {
  move: string;
}

export interface Answer extends Worth {
  position: string;
  rules: Rules;
  over: Ending | null;
  best: string | null;
  /** Best first. */
  moves: RankedMove[];
  line?: string[];
  traps?: Trap[];
  why?: (Explained & { alternatives: Explained[] }) | null;
}

export interface Turn extends Params {
  /** Where the game began. */
  position?: string;
  moves?: string | string[];
  /** From 1 to 12. */
  level?: number | "easy" | "medium" | "hard";
  /** Fixes the choice among equally good moves. */
  seed?: number;
}

export interface ChosenMove {
  move: string;
  /** Whether it is proved to keep the position's value. */
  exact: boolean;
  rules: Rules;
}

export interface ReviewedPly extends Omit<Worth, "value"> {
  ply: number;
  side: Side;
  move: string;
  mark: "" | "?" | "??";
  before: Value;
  after: Value;
  best: string[];
  position: string;
  refutation?: Refutation;
}

export interface Review {
  start: string;
  rules: Rules;
  tags: Record<string, string>;
  decided_at: number | null;
  summary: string;
  notes: string[];
  line: string[];
  reasons: string[];
  moves: ReviewedPly[];
  unfinished: string | null;
  final_position: string;
  final: Worth;
  over: Ending | null;
  /** How many the record has. */
  games: number;
}

export type FailureKind = "input" | "missing" | "damaged" | "network";

/** What a question rejects with. */
export interface Failure extends Error {
  kind: FailureKind;
}

export class Oracle {
  private constructor();

  /**
   * @param tables The URL of a table folder, or in Node.js its path. Without one, the oracle knows the
   *   endgames of up to four men a side.
   */
  static open(tables?: string | URL): Promise<Oracle>;

  /** Values a position, and ranks its moves. */
  query(query: Query): Promise<Answer>;

  /** Chooses a move. */
  move(turn?: Turn): Promise<ChosenMove>;

  /** Values every move of a game: the record's first, or the one with the number `game`. */
  review(
    record: string | Uint8Array | ArrayBuffer,
    params?: Params & { game?: number },
  ): Promise<Review>;
}
