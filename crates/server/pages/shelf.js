// The owner's view of the shelf: what members have published, to look at, approve or remove.

import { attempt, byId, make, named, when } from "./dom.js";
import { act, watch } from "./office.js";

/** @typedef {import("./office.js").Work} Work */
/** @typedef {(work: Work) => Promise<string | void>} Job */

const STATES = { waiting: "Waiting for you", approved: "On the shelf", declined: "Declined" };

/** The version whose files are shown. @type {number | undefined} */
let opened;

/** @type {Job} */
async function look({ version, title }) {
  /** @type {{fragment: string, files: [string, string][]}} */
  const { fragment, files } = await act("open_work", { version });
  opened = version;
  byId("work-title").replaceChildren(named(title));
  byId("work-link").setAttribute("href", `./${fragment}`);
  byId("work-files").replaceChildren(...files.flatMap(([name, text]) => [make("h4", {}, name), make("pre", {}, text)]));
  byId("work").hidden = false;
}

/** @type {Job} */
async function approve({ version, title }) {
  await act("approve", { version });
  return `${title} is on the shelf.`;
}

/** @type {Job} */
async function decline({ version }) {
  await act("decline", { version });
  return "Declined. Its author can send it again.";
}

/** @type {Job} */
async function remove({ item, title }) {
  if (!confirm(`Remove ${title}? The club's copies of it and its high scores are deleted for good.`)) return;
  await act("remove_item", { item });
  return "Removed.";
}

/** @param {Work} work */
function row(work) {
  /** @param {string} label @param {Job} job */
  const button = (label, job, className = "") =>
    make("button", { className, onclick: () => attempt(byId("shelf"), () => job(work)) }, label);
  const { game, title, author, about, review, is_update, time } = work;
  const kind = game === "cartridge" ? "cartridge" : "level";
  const facts = [`${STATES[review]} · ${is_update ? "an update, which will clear its high scores" : `a ${kind}`} · by `, named(author), ` · ${when(time)}`];
  const buttons = [button("Look", look)];
  if (review !== "approved") buttons.push(button("Approve", approve, "main"));
  if (review === "waiting") buttons.push(button("Decline", decline));
  else if (!is_update) buttons.push(button("Remove", remove, "danger"));
  const words = make("div", {}, named(title), make("small", {}, named(about)), make("small", {}, ...facts));
  return make("li", {}, words, make("div", { className: "row" }, ...buttons));
}

watch(
  (overview) => overview.shelf,
  (works) => {
    byId("works").replaceChildren(...(works.length ? works.map(row) : [make("li", {}, "Nothing has been published yet.")]));
    if (works.every(({ version }) => version !== opened)) byId("work").hidden = true;
  },
);
