/**
 * @typedef {object} Story A game, as it is sent with every question.
 * @property {string} game
 * @property {string} rules
 * @property {number} seats
 * @property {string} [start]
 * @property {number} [ply]
 * @property {string[]} moves
 * @property {string[]} [names] Who played a stored game.
 * @property {number[] | null} [outcome] What a stored game's record says.
 * @property {string} [ending] Likewise.
 *
 * @typedef {{seat: number, ply: number, from: number, to: number, texts: string[]}} Move
 * @typedef {{value: number, proved: string | null, line: Move[]}} Line
 * @typedef {{values: number[], moves: Line[], depth: number}} Analysis
 * @typedef {{values: number[], mark?: string, better?: Move}} Assessment A position of the game, and the move made there.
 *
 * @typedef {object} View A position, and the moves that led to it.
 * @property {string} position
 * @property {number} toMove
 * @property {Move[]} legal
 * @property {Move[]} played
 * @property {number} winner
 * @property {string} ending
 * @property {number[]} homes
 * @property {boolean} check
 *
 * @typedef {object} Rules
 * @property {string} name
 * @property {number[]} seats
 * @property {Record<string, string[]>} players By the number of seats.
 * @property {Record<string, number[]>} homes
 *
 * @typedef {object} Setup
 * @property {string} game
 * @property {string} rules
 * @property {number} seats
 * @property {{game: string, size: number} | null} library
 * @property {Record<string, Rules[]>} games
 */

/**
 * @template T
 * @param {string} question
 * @param {object} request
 * @returns {Promise<T>}
 */
export async function ask(question, request = {}) {
  const body = request instanceof Blob ? request : new Blob([JSON.stringify(request)], { type: "application/json" });
  const response = await fetch(`api/${question}`, { method: "POST", body }).catch(() => {
    throw new Error("Starhop is not answering. Start it again and reload; the game is kept.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}

/**
 * @param {Setup} setup
 * @param {{game: string, rules: string}} story
 */
export function rulesOf(setup, { game, rules }) {
  return setup.games[game].find(({ name }) => name === rules) ?? setup.games[game][0];
}
