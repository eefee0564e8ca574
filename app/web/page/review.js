// What a quick search makes of each position of a game, kept for as long as the moves before it stay the same.
import { ask } from "./api.js";

/** @import {Assessment, Story} from "./api.js" */

export class Review {
  /** @type {Assessment[]} */
  #rows = [];
  /** @type {string[]} */
  #moves = [];
  #start = "";

  /**
   * Yields all that is known so far, each time there is more.
   * @param {Story} story
   */
  async *of(story) {
    const start = JSON.stringify([story.game, story.rules, story.seats, story.start]);
    if (start !== this.#start || story.moves.join() !== this.#moves.join()) {
      const differs = story.moves.findIndex((move, number) => move !== this.#moves[number]);
      this.#rows = this.#rows.slice(0, start !== this.#start ? 0 : differs < 0 ? story.moves.length : differs);
      this.#start = start;
      this.#moves = story.moves;
    }

    const rows = this.#rows;
    while (rows.length <= story.moves.length) {
      if (rows.length > 0) yield rows;
      const from = rows.length;
      /** @type {Assessment[]} */
      const more = await ask("review", { ...story, from });
      rows.splice(from, more.length, ...more);
    }
    yield rows;
  }
}
