/**
 * What the room sends, as night/messages.py defines it, and what the page makes of it.
 * A card is its text, such as "As" or "Jk". Seats are the hand's; people go by id.
 *
 * @typedef {{id: number, name: string, bot: boolean, seat: number | null, stack: number,
 *   place: number | null, online: boolean, away: boolean, leaving: boolean, waiting: number,
 *   removed: boolean, resting: boolean, buying: number, expected: boolean, forfeits: boolean,
 *   barred: boolean, correction: number, style: string, coached: boolean, learning: boolean}} Person
 * @typedef {{title: string, limit: string, stakes: string, level: number | null, rise: string,
 *   tournament: boolean, buy_in: number, clock: number,
 *   status: "gathering" | "playing" | "paused" | "over", holdup: string, trouble: string,
 *   ending: boolean, speed: string, seats: number, stack: number, people: Person[],
 *   calling: number | null, standings: [string, number | null, number][],
 *   sequel: string, changes: number, bot_level: string, coach_allowed: boolean}} Table
 * @typedef {{id: number | null, host: boolean, no_seat: string, may_buy: number,
 *   may_skip: boolean, takes_over: boolean, no_coach: string,
 *   claims: Claim[]}} You
 * @typedef {{code: string, person: number, yours: boolean, granted: boolean,
 *   refusal: string}} Claim
 * @typedef {{number: number, title: string, heading: string, briefing: string[], reading: number,
 *   grid: (number | null)[][], people: number[], stacks: number[], button: number,
 *   you: number | null, wild: string[], about: string, board: string[]}} Deal
 * @typedef {{stack: number, bet: number, folded: boolean, up: string[], hidden: number}} Seat
 * @typedef {{cards: string[], chosen: string[], board: string[], seats: Seat[], pot: number,
 *   side_pots: number[], step: number, betting: boolean, to_act: number[], holding: string,
 *   wild: string[], own_wild: string[], about: string}} Hand
 *
 * @typedef {{type: "bet", to_call: number, opening: boolean, bring_in: boolean, least: number | null,
 *   most: number | null, all_in: number, step: number, presets: [string, number][]}} AskBet
 * @typedef {{type: "cards", task: string, verb: string, least: number, most: number,
 *   cards: string[]}} AskCards
 * @typedef {{type: "wild", ranks: string[]}} AskWild
 * @typedef {{type: "word", words: string[]}} AskWord
 * @typedef {{type: "game", games: {name: string, title: string, summary: string, limit: string,
 *   jokers: number, ranks: string[]}[]}} AskGame
 * @typedef {AskBet | AskCards | AskWild | AskWord | AskGame} Ask
 *
 * @typedef {{type: "Posted", seat: number, kind: string, amount: number}
 *   | {type: "Dealt", seat: number, count: number, cards: string[], face_up: boolean}
 *   | {type: "Turned", cards: string[]}
 *   | {type: "Opened" | "Folded" | "Checked" | "Chose" | "Mucked", seat: number}
 *   | {type: "Called" | "Returned", seat: number, amount: number}
 *   | {type: "Raised", seat: number, to: number}
 *   | {type: "Passed", seat: number, to: number, count: number, cards: string[]}
 *   | {type: "Exposed" | "Tabled", seat: number, cards: string[]}
 *   | {type: "Discarded", seat: number, count: number, cards: string[], drawing: boolean}
 *   | {type: "Declared", seat: number, word: string}
 *   | {type: "WildsChanged", ranks: number[]} | {type: "Reshuffled"}
 *   | {type: "Showed", seat: number, cards: string[], hand: string, best: string[], wild: string[]}
 *   | {type: "Awarded", pot: string, amount: number, winners: number[], payouts: number[],
 *       best: string[][]}} HandEvent
 * @typedef {[event: HandEvent, text: string, seconds: number]} Told
 * @typedef {{number: number, text: string, name?: string, person?: number}} Note
 * @typedef {{after: number, person: number, text: string, caption?: string, look?: string}} Aside
 * @typedef {{type: "update", ack?: string, turn: number, table?: Table, you: You, deal?: Deal,
 *   hand: Hand | null, ask: Ask | null, told: Told[], notes?: Note[], earlier?: string[][],
 *   asides?: Aside[], losses?: [hand: number, loss: Loss][],
 *   timers: [person: number, free: number, deadline: number, length: number][]}} Update
 *
 * @typedef {{type: "percentages", hand: number,
 *   moments: [events: number, Record<number, [figure: string, leads: boolean]>][]}} Percentages
 *
 * @typedef {{type: "coaching", turn: number, move: string, suggestion: string, reason: string,
 *   holding: string, outs: [makes: string, cards: string[]][], chance: string, against: string,
 *   need: string, why_need: string, kept: string[]}} Coaching
 * @typedef {{name: string, hand: string, cards: string[], spare: string[], deciding: number[],
 *   wild: number[]}} Side
 * @typedef {{pot: string, theirs: Side | null, yours: Side, reason: string,
 *   notes: string[]}} Matchup
 * @typedef {{question: string, folded: boolean, board: string[], matchups: Matchup[]}} Loss
 *
 * @typedef {Seat & {mucked: boolean, did: string, shown: string, declared: string,
 *   best: string[], wild: string[], won: number}} SeatPicture
 * @typedef {Omit<Hand, "seats"> & {deal: Deal, seats: SeatPicture[], fresh: string[],
 *   winners: number[], halved: string, awards: string[], events: number, over: boolean}} Picture
 * @typedef {{person: number, free: number, deadline: number, length: number}} Timer
 *
 * What is on screen now, which trails what has arrived while events are being told.
 * @typedef {{table: Table, you: You, turn: number, picture: Picture | null, ask: Ask | null,
 *   timers: Timer[], telling: boolean, reading: boolean, percentages: Percentages | null,
 *   habits: Map<number, Aside>}} Scene
 * @typedef {(command: {do: string} & Record<string, unknown>) => Promise<void>} Send
 */
export {};
