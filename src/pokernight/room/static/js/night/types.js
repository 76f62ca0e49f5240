/**
 * A night as a whole, as session/night_scene.py defines it.
 *
 * @typedef {{period: number, name: string, on_break: boolean, seconds: number | null,
 *   hands: number | null, ticking: boolean, next: string, to_break: number | null,
 *   entries: string}} Clock
 * @typedef {{id: number, name: string, playing: boolean, paid: string, place?: number,
 *   table?: number, seat?: number, count?: string, result?: string, may_rebuy?: boolean,
 *   may_add_on?: boolean, phone?: boolean}} Entrant
 * @typedef {{drawn: boolean, table_size: number, bounty: boolean, entries_open: boolean,
 *   buy_in: string, move_due: [from: number, to: number] | null,
 *   undo: [step: number, what: string] | null, verdict: string, counted: boolean,
 *   adds_up: boolean, deals: Record<string, [person: number, share: string][]>}} Real
 * @typedef {{title: string, status: "gathering" | "playing" | "paused" | "over", trouble: string,
 *   changes: number, tables: number[], stakes: {name: string, amounts: string, ante: string},
 *   clock: Clock | null, figures: [label: string, figure: string][], prizes: string[],
 *   players: Entrant[], real: Real | null, sequel: string}} Night
 * @typedef {{type: "night", night: Night, ack: string, afresh: boolean, you: number | null,
 *   host: boolean, claims: [code: string, name: string][],
 *   notes: import("../shared/types.js").Note[]}} NightUpdate
 */
export {};
