// The game on the table: what is shown, and whose turn it is to be asked for a move.
import { lineButtons, showBestLines, showEstimates, showGraph } from "./analysis.js";
import { ask, rulesOf } from "./api.js";
import { Board } from "./board.js";
import { showMarks, showMoves, showStatus } from "./commentary.js";
import { byId, html, offer, reporting } from "./dom.js";
import { Review } from "./review.js";
import { boardLook, HUMAN, LOOKS, playerLabel, seatFields } from "./seats.js";

/**
 * @import {Analysis, Move, Setup, Story, View} from "./api.js"
 * @typedef {{moves: Move[], cursor: number}} Variation A line that leaves the game at the state's cursor.
 * @typedef {{story: Story, players: string[], cursor: number, paused: boolean, flipped: boolean, variation?: Variation}} State
 */

export class Table {
  /** @type {Board | undefined} */
  #board;
  /** @type {View | undefined} */
  view;
  // Goes up whenever what is shown changes, so that answers to older questions are dropped.
  #version = 0;
  #setup;
  #review = new Review();

  /**
   * @param {Setup} setup
   * @param {State} state
   */
  constructor(setup, state) {
    this.#setup = setup;
    this.state = state;
  }

  /** @param {Partial<State>} changes */
  async update(changes = {}) {
    const version = ++this.#version;
    const isNewTable = !this.view || "players" in changes;
    const state = { ...this.state, ...changes };
    if ("cursor" in changes || "story" in changes) state.variation = undefined;
    const { story } = state;
    state.cursor = Math.max(0, Math.min(state.cursor, story.moves.length));
    this.state = state;
    this.#board?.offer([]);
    /** @type {View[]} */
    const [view, whole = view] = await Promise.all(
      (this.#isLive() ? [story] : [this.#shown(), story]).map((part) => ask("view", part)),
    );
    if (isNewTable) this.#showPlayers(view);
    if (version !== this.#version) return;
    sessionStorage.setItem("table", JSON.stringify(state));

    this.view = view;
    this.#board = new Board(boardLook(story), view, state.flipped, (move, isDragged) =>
      reporting(() => this.play(move, isDragged)),
    );
    showStatus(state.variation ? this.#shown() : story, view, this.#isReview());
    showMoves(story.game, whole, state.cursor, (cursor) => this.goTo(cursor));
    this.#showControls(view);
    this.#showVariation();
    await Promise.all([this.#analyse(view), this.#takeTurn(view)]);
  }

  /** @param {number} cursor */
  goTo(cursor) {
    return reporting(() => this.update({ cursor }));
  }

  /** @param {number} moves Forwards or back, in the variation if there is one. */
  stepBy(moves) {
    const { variation, cursor } = this.state;
    if (!variation) return this.goTo(cursor + moves);
    const to = Math.min(variation.cursor + moves, variation.moves.length);
    return this.update({ variation: to > 0 ? { ...variation, cursor: to } : undefined });
  }

  /**
   * While reviewing, a move leaves the game as it is.
   * @param {Move} move
   */
  async play(move, isDragged = false) {
    const version = ++this.#version;
    if (!isDragged) await this.#board?.animate(move);
    if (version !== this.#version) return;
    if (this.#isReview()) return this.#follow([move], 1);
    const story = this.#shown();
    story.moves.push(move.texts[0]);
    await this.update({ story, cursor: story.moves.length });
  }

  playOn() {
    return this.update({ story: this.#shown(), cursor: Infinity, paused: false, players: this.state.players });
  }

  // With nobody human at the table it is one move, and play must not start again at once.
  undo() {
    const seats = (this.view?.played ?? []).map(({ seat }) => this.state.players[seat]);
    const hasHuman = this.state.players.includes(HUMAN);
    const cursor = Math.max(hasHuman ? seats.lastIndexOf(HUMAN) : seats.length - 1, 0);
    return this.update({ story: this.#shown(cursor), cursor, paused: !hasHuman });
  }

  async hint() {
    const move = await this.#askMove(byId("adviser").value);
    if (!move) return;
    this.#board?.trace("hint", [move]);
    byId("status").querySelector(".hint")?.remove();
    byId("status").append(html("span", { class: "hint" }, `Hint: ${LOOKS[this.state.story.game].moveName(move)}`));
  }

  async step() {
    const move = await this.#askMove(this.state.players[this.view?.toMove ?? 0]);
    if (move) await this.play(move);
  }

  #isLive() {
    return this.state.cursor === this.state.story.moves.length && !this.state.variation;
  }

  #isReview() {
    return !this.#isLive() || Boolean(this.state.story.names);
  }

  // The game up to the position shown, which is no longer a stored one.
  #shown(cursor = this.state.cursor) {
    const { names: _names, outcome: _outcome, ending: _ending, ...story } = this.state.story;
    return {
      ...story,
      moves: [...story.moves.slice(0, cursor), ...this.#variationShown().map(({ texts }) => texts[0])],
    };
  }

  #variationShown() {
    return this.state.variation?.moves.slice(0, this.state.variation.cursor) ?? [];
  }

  /**
   * @param {Move[]} line It goes on from the position shown.
   * @param {number} moves How many of them to make.
   */
  #follow(line, moves) {
    const before = this.#variationShown();
    return this.update({ variation: { moves: [...before, ...line], cursor: before.length + moves } });
  }

  /**
   * Resolves to nothing if the position has changed in the meantime.
   * @template T
   * @param {string} question
   * @param {object} request
   * @returns {Promise<T | undefined>}
   */
  async #askWhileShown(question, request) {
    const version = this.#version;
    const answer = await ask(question, request);
    return version === this.#version ? answer : undefined;
  }

  /**
   * @param {string} player
   * @returns {Promise<Move | undefined>}
   */
  #askMove(player) {
    return this.#askWhileShown("move", { ...this.#shown(), player, movetime: Number(byId("movetime").value) });
  }

  /** @param {View} view */
  async #takeTurn(view) {
    if (view.ending !== "ongoing") return;
    if (this.#isReview() || this.state.players[view.toMove] === HUMAN)
      this.#board?.offer(view.legal.filter(({ from, to }) => from !== to));
    // Not awaited, or a game between computers would never return.
    else if (!this.state.paused) reporting(() => this.step());
  }

  /** @param {View} view */
  async #analyse(view) {
    const { story, cursor, flipped } = this.state;
    byId("analysis").hidden = byId("bar").hidden = !byId("analyse").checked;
    byId("bar").classList.toggle("flipped", flipped);
    byId("best-moves").replaceChildren();
    showMarks(story.game, [], cursor);
    if (byId("analyse").checked) await Promise.all([this.#analysePosition(view), this.#reviewGame(view)]);
  }

  /** @param {View} view */
  async #analysePosition({ ending, homes, winner }) {
    const { game, seats } = this.state.story;
    if (ending !== "ongoing") {
      const decided = (/** @type {number} */ seat) => (winner < 0 ? 0 : seat === winner ? 100 : -100);
      return showEstimates(
        game,
        homes,
        Array.from({ length: seats }, (_, seat) => decided(seat)),
      );
    }
    /** @type {Analysis | undefined} */
    const analysis = await this.#askWhileShown("analysis", this.#shown());
    if (!analysis) return;
    showEstimates(game, homes, analysis.values);
    showBestLines(game, analysis.moves, (line, moves) => reporting(() => this.#follow(line, moves)));
    this.#board?.trace(
      "advice",
      analysis.moves.map(({ line }) => line[0]),
    );
  }

  /** @param {View} view */
  async #reviewGame({ homes }) {
    const version = this.#version;
    const { story, cursor, variation } = this.state;
    for await (const rows of this.#review.of(story)) {
      if (version !== this.#version) return;
      const values = rows.map((row) => row.values);
      showGraph(story.game, homes, values, { cursor, moves: story.moves.length, goTo: (to) => this.goTo(to) });
      showMarks(story.game, rows, variation ? 0 : cursor);
    }
  }

  #showVariation() {
    const { story, variation } = this.state;
    byId("variation").hidden = !variation;
    if (!variation) return;
    const buttons = lineButtons(story.game, variation.moves, (cursor) =>
      reporting(() => this.update({ variation: { ...variation, cursor } })),
    );
    buttons[variation.cursor - 1].setAttribute("aria-current", "true");
    byId("variation-moves").replaceChildren(...buttons);
  }

  /** @param {View} view */
  #showPlayers({ homes }) {
    const { story, players } = this.state;
    const choices = rulesOf(this.#setup, story).players[story.seats];
    const table = { game: story.game, homes, choices, players, names: story.names };
    byId("seats").replaceChildren(...seatFields(table, () => reporting(() => this.update())));
    offer(byId("adviser"), choices, byId("adviser").value || "hard", playerLabel);
    for (const game of Object.keys(LOOKS))
      for (const field of document.querySelectorAll(`label.${game}`))
        field.toggleAttribute("hidden", game !== story.game);
  }

  /** @param {View} view */
  #showControls(view) {
    const { players, cursor, paused } = this.state;
    const isGoing = view.ending === "ongoing";
    const isReview = this.#isReview();
    const isHumanTurn = players[view.toMove] === HUMAN;
    byId("hint").disabled = !isGoing;
    byId("undo").disabled = cursor === 0;
    byId("undo").hidden = isReview;
    byId("play-on").hidden = !isReview;
    byId("pass").hidden = isReview || !isHumanTurn || view.legal[0]?.texts[0] !== "pass";
    byId("pause").hidden = byId("step").hidden = isReview || (players.includes(HUMAN) && !paused);
    byId("pause").textContent = paused ? "Resume" : "Pause";
    byId("step").disabled = !paused || !isGoing || isHumanTurn;
    byId("play-on").disabled = !isGoing;
  }
}
