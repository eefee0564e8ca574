import { ask } from "./api.js";
import { byId, reporting } from "./dom.js";
import { connectFiles } from "./files.js";
import { connectLibrary } from "./library.js";
import { linkedGame } from "./link.js";
import { connectSetup, usualPlayers } from "./setup.js";
import { Table } from "./table.js";
import { CHINESE, WXF } from "./xiangqi.js";

/** @import {Setup, Story} from "./api.js" */

/** @param {Table} table */
function connectControls(table) {
  /** @type {Record<string, () => unknown>} */
  const actions = {
    hint: () => table.hint(),
    undo: () => table.undo(),
    pass: () => table.view && table.play(table.view.legal[0]),
    pause: () => table.update({ paused: !table.state.paused }),
    step: () => table.step(),
    flip: () => table.update({ flipped: !table.state.flipped }),
    first: () => table.goTo(0),
    back: () => table.stepBy(-1),
    forward: () => table.stepBy(1),
    last: () => table.goTo(Infinity),
    "leave-variation": () => table.goTo(table.state.cursor),
    "play-on": () => table.playOn(),
    analyse: () => table.update(),
    "hole-numbers": () => table.update(),
    letters() {
      byId("notation").value = byId("letters").checked ? WXF : CHINESE;
      return table.update();
    },
  };
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", () => reporting(action));
  byId("notation").addEventListener("change", () => reporting(() => table.update()));

  /** @type {Record<string, string>} */
  const keys = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
  addEventListener("keydown", (event) => {
    const isTyping = document.activeElement?.matches("select, textarea, dialog *");
    if (!(event.key in keys) || event.defaultPrevented || isTyping || event.altKey || event.metaKey) return;
    event.preventDefault();
    reporting(actions[keys[event.key]]);
  });
}

async function main() {
  /** @type {Setup} */
  const setup = await ask("setup");
  const { game, rules, seats } = setup;
  const fresh = {
    story: { game, rules, seats, moves: [] },
    players: usualPlayers(seats),
    cursor: 0,
    paused: false,
    flipped: false,
  };
  // Each tab has its own storage, which outlives a reload.
  const table = new Table(setup, JSON.parse(sessionStorage.getItem("table") ?? "null") ?? fresh);

  /** @param {Story} story */
  function open(story, cursor = 0) {
    if (story.names) byId("analyse").checked = true;
    return table.update({ story, players: usualPlayers(story.seats), cursor, paused: false });
  }

  // The address is then cleared, so that a reload keeps what has happened since.
  async function followLink() {
    const link = linkedGame();
    if (!link) return;
    history.replaceState(null, "", location.pathname);
    await ask("view", link.story);
    await open(link.story, link.cursor);
  }

  connectControls(table);
  connectSetup(
    setup,
    () => table.state,
    (story, players) => table.update({ story, players, cursor: 0, paused: false }),
  );
  connectFiles(
    () => {
      const { story, players, cursor } = table.state;
      return {
        story,
        cursor,
        names: story.names ?? players.map((player) => player || "human"),
        position: table.view?.position ?? "",
      };
    },
    (story) => open(story.moves.length > 0 ? story : { ...story, names: undefined }),
  );
  addEventListener("hashchange", () => reporting(followLink));
  if (setup.library) connectLibrary(setup, setup.library, open);
  if (setup.library && !sessionStorage.getItem("table") && !linkedGame()) byId("library").showModal();
  if (linkedGame()) await followLink().finally(() => table.view ?? table.update());
  else await table.update();
}

reporting(main);
