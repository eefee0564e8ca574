// The dialog that starts a new game.
import { ask, rulesOf } from "./api.js";
import { byId, offer, reporting } from "./dom.js";
import { HUMAN, seatFields } from "./seats.js";

/** @import {Setup, Story, View} from "./api.js" */

/**
 * @param {number} seats
 * @param {string[]} earlier
 */
export function usualPlayers(seats, earlier = []) {
  return Array.from({ length: seats }, (_, seat) => earlier[seat] ?? (seat === 0 ? HUMAN : "normal"));
}

/**
 * @param {Setup} setup
 * @param {() => {story: Story, players: string[]}} current
 * @param {(story: Story, players: string[]) => unknown} start
 */
export function connectSetup(setup, current, start) {
  /** @type {Story} */
  let story;
  /** @type {string[]} */
  let players = [];

  /**
   * @param {string} wantedRules
   * @param {string} wantedSeats
   */
  async function refresh(wantedRules, wantedSeats) {
    const game = byId("game").value;
    const names = setup.games[game].map(({ name }) => name);
    offer(
      byId("rules"),
      names.filter((name) => name !== "house"),
      wantedRules,
    );
    byId("rules-field").hidden = names.length === 1;
    const hasHouse = names.includes("house") && byId("rules").value === "standard";
    const rules = rulesOf(setup, { game, rules: hasHouse && byId("house").checked ? "house" : byId("rules").value });
    const choices = rules.players;
    offer(byId("seat-count"), rules.seats.map(String), wantedSeats);
    byId("seats-field").hidden = rules.seats.length === 1;
    byId("house-field").hidden = !hasHouse;

    const seats = Number(byId("seat-count").value);
    const wanted = { game, seats, rules: rules.name, moves: [] };
    story = wanted;
    players = usualPlayers(
      seats,
      players.filter((player) => player === HUMAN || choices[seats].includes(player)),
    );
    /** @type {View} */
    const { homes } = await ask("view", story);
    if (story === wanted)
      byId("new-seats").replaceChildren(...seatFields({ game, homes, choices: choices[seats], players }));
  }

  for (const id of ["game", "rules", "seat-count", "house"])
    byId(id).addEventListener("change", () => reporting(() => refresh(byId("rules").value, byId("seat-count").value)));

  byId("open-setup").addEventListener("click", () =>
    reporting(async () => {
      ({ story, players } = current());
      byId("game").value = story.game;
      byId("house").checked = story.rules === "house";
      await refresh(story.rules, String(story.seats));
      byId("setup").showModal();
    }),
  );

  byId("setup-form").addEventListener("submit", (event) => {
    if (event.submitter?.getAttribute("value") === "start") reporting(() => start(story, players));
  });
}
