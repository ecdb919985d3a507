// Texts and tags reach the page only as text nodes, never as markup.
const $ = (id) => document.getElementById(id);
const SHOWN_CHARACTERS = 300_000;

// By id: {id, name, text, tags: [{tag, score, spans, reasons, state}], saved, changed}
const papers = new Map();
let current = null;

const user = () => $("user").value.trim();
const kept = (tag) => tag.state === "accepted" || tag.state === "added";
const element = (name, properties, ...children) => {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
};

function say(message, isError = false) {
  $("status").textContent = message;
  $("status").className = isError ? "error" : "";
}

async function api(path, options) {
  const response = await fetch(`v1/${path}`, options);
  const body = await response.json();
  if (!response.ok) throw new Error(body.detail);
  return body;
}

// An event handler that shows what goes wrong.
const handler = (action) => async (event) => {
  try {
    await action(event);
  } catch (error) {
    say(error instanceof TypeError ? "The service does not answer. Is it running?" : error.message, true);
  }
};

function suggest(source) {
  const body = new FormData();
  // As a file, a text keeps its own line ends.
  body.append("file", ...(source instanceof File ? [source] : [new Blob([source]), "text.txt"]));
  body.append("user", user());
  return api(`projects/${encodeURIComponent($("project").value)}/tag`, { method: "POST", body });
}

// Fresh suggestions, with the decisions already made on this paper.
function merge(paper, { text, tags }) {
  const decided = paper.tags.filter((tag) => tag.state);
  const same = (a) => (b) => a.tag.toLowerCase() === b.tag.toLowerCase();
  paper.text = text;
  paper.tags = [
    ...tags.map((tag) => ({ ...tag, ...(decided.find(same(tag)) ?? {}), spans: tag.spans })),
    ...decided.filter((tag) => !tags.some(same(tag))),
  ];
}

async function addPapers(sources) {
  const errors = [];
  let first = null;
  for (const source of sources) {
    const name = source.name ?? source.trim().split("\n")[0].slice(0, 80);
    say(`Reading ${name}…`);
    try {
      const answer = await suggest(source);
      const paper = papers.get(answer.id) ?? { id: answer.id, name, tags: [] };
      merge(paper, answer);
      papers.set(paper.id, paper);
      first ??= paper;
    } catch (error) {
      errors.push(error.message.includes(name) ? error.message : `${name}: ${error.message}`);
    }
  }
  if (first) show(first);
  say(errors.join("\n"), errors.length > 0);
  return errors.length === 0;
}

// Suggestions are asked for afresh, since what was saved meanwhile changes them.
async function open(paper) {
  merge(paper, await suggest(paper.text ?? (await api(`documents/${paper.id}`)).text));
  say("");
  show(paper);
}

function show(paper) {
  current = paper;
  $("welcome").hidden = true;
  $("review").hidden = false;
  $("name").textContent = paper.name;
  draw();
  $("text").scrollTop = 0;
  $("tags").firstElementChild?.focus();
}

function draw() {
  $("tags").replaceChildren(...current.tags.map(tagRow));
  drawText();
  drawPapers();
}

function drawPapers() {
  $("papers").replaceChildren(...[...papers.values()].reverse().map((paper) => {
    const tags = paper.tags.filter(kept).map((tag) => tag.tag).join(", ");
    const note = paper.changed ? "not saved yet" : paper.saved ? tags || "no tags" : "to review";
    const button = element("button", { onclick: handler(() => open(paper)) },
      element("span", {}, paper.name), element("small", {}, note));
    button.setAttribute("aria-current", paper === current);
    return element("li", {}, button);
  }));
}

function drawText() {
  const characters = Array.from(current.text.slice(0, SHOWN_CHARACTERS)); // spans count code points
  const spans = current.tags
    .flatMap((tag, row) => (tag.state === "rejected" ? [] : tag.spans ?? []).map((span) => [...span, row]))
    .filter(([, end]) => end <= characters.length)
    .sort((a, b) => a[0] - b[0] || b[1] - a[1]);
  const shown = document.createDocumentFragment();
  let done = 0;
  let mark = null;
  for (const [start, end, row] of spans) {
    if (start >= done) {
      mark = element("mark", {}, characters.slice(start, end).join(""));
      shown.append(characters.slice(done, start).join(""), mark);
      done = end;
    }
    mark.classList.add(`of-${row}`); // a tag inside a longer one shares its mark
  }
  shown.append(characters.slice(done).join(""));
  if (current.text.length > SHOWN_CHARACTERS) shown.append("\n\n[The rest was tagged, but is not shown.]");
  $("text").replaceChildren(shown);
}

function tagRow(tag, place) {
  const row = $("tag-row").content.firstElementChild.cloneNode(true);
  const part = (name) => row.querySelector(`.${name}`);
  row.className = tag.state ?? "";
  part("label").textContent = tag.tag;
  part("score").textContent = tag.score?.toFixed(2) ?? "";
  part("why").textContent = tag.state === "added" ? "your own tag" : tag.reasons?.join(" · ") ?? "";
  for (const [name, state, pressed] of [["accept", "accepted", kept(tag)], ["reject", "rejected", tag.state === "rejected"]]) {
    part(name).setAttribute("aria-label", `${name} ${tag.tag}`);
    part(name).setAttribute("aria-pressed", pressed);
    part(name).onclick = () => decide(place, state, 0);
  }
  row.addEventListener("focusin", () => light(place));
  row.onkeydown = (event) => {
    const action = {
      a: () => decide(place, "accepted", 1),
      r: () => decide(place, "rejected", 1),
      arrowdown: () => (row.nextElementSibling ?? $("new-tag")).focus(),
      arrowup: () => row.previousElementSibling?.focus(),
    }[event.key.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action();
  };
  return row;
}

function light(place) {
  for (const mark of $("text").querySelectorAll("mark")) mark.classList.toggle("lit", mark.classList.contains(`of-${place}`));
  const first = $("text").querySelector(".lit");
  if (first) $("text").scrollTop = first.offsetTop - $("text").offsetTop - 120;
}

function decide(place, state, step) {
  const tag = current.tags[place];
  if (tag.state !== "added") tag.state = tag.state === state ? undefined : state;
  else if (state === "rejected") current.tags.splice(place, 1);
  current.changed = true;
  draw();
  ($("tags").children[place + step] ?? $("new-tag")).focus();
}

async function save() {
  const paper = current;
  const having = (state) => paper.tags.filter((tag) => tag.state === state).map((tag) => tag.tag);
  const post = { added: having("added"), accepted: having("accepted"), rejected: having("rejected") };
  if (!paper.saved && !paper.tags.some((tag) => tag.state)) return say("Accept, reject or add a tag first.", true);
  await api("posts", {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ name: paper.name, text: paper.text, user: user(), project: $("project").value, ...post }),
  });
  Object.assign(paper, { saved: true, changed: false });
  drawPapers();
  say(`Saved ${paper.name}.`);
}

async function loadPosts() {
  localStorage.setItem("user", user());
  const query = new URLSearchParams({ user: user() });
  for (const format of ["csv", "bib"]) $(`export-${format}`).href = `v1/posts.${format}?${query}`;
  const { posts } = await api(`posts?${query}`);
  for (const paper of papers.values()) {
    paper.changed ||= paper === current && paper.tags.some((tag) => tag.state);
    if (paper.saved && !paper.changed) papers.delete(paper.id); // it was another user's
  }
  for (const post of posts.reverse().filter(({ id }) => !papers.has(id))) {
    const tags = ["accepted", "added", "rejected"].flatMap((state) => post[state].map((tag) => ({ tag, state })));
    papers.set(post.id, { id: post.id, name: post.name, tags, saved: true });
  }
  drawPapers();
}

$("files").onchange = async () => {
  await addPapers([...$("files").files]);
  $("files").value = "";
};
$("paste").onsubmit = async (event) => {
  event.preventDefault();
  if (await addPapers([$("pasted").value])) $("pasted").value = "";
};
$("add").onsubmit = (event) => {
  event.preventDefault();
  const label = $("new-tag").value.trim();
  const suggested = current.tags.find((tag) => tag.tag.toLowerCase() === label.toLowerCase());
  if (suggested && !kept(suggested)) suggested.state = "accepted";
  else if (label && !suggested) current.tags.push({ tag: label, state: "added" });
  current.changed = true;
  $("new-tag").value = "";
  draw();
  $("tags").scrollTop = $("tags").scrollHeight;
};
$("new-tag").oninput = handler(async () => {
  const { tags } = await api(`tags?${new URLSearchParams({ prefix: $("new-tag").value, user: user(), project: $("project").value })}`);
  $("known").replaceChildren(...tags.map((value) => element("option", { value })));
});
$("save").onclick = handler(save);
$("user").onchange = handler(loadPosts);
$("project").onchange = handler(() => current && open(current));
addEventListener("keydown", (event) => {
  if (event.key !== "s" || !(event.ctrlKey || event.metaKey) || !current) return;
  event.preventDefault();
  $("save").click();
});
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    if (name === "drop") addPapers([...event.dataTransfer.files]);
  });
}
addEventListener("beforeunload", (event) => {
  if ([...papers.values()].some((paper) => paper.changed)) event.preventDefault();
});

await handler(async () => {
  $("user").value = localStorage.getItem("user") ?? "";
  const { projects } = await api("projects");
  $("project").append(...projects.map(({ project_id: id }) => element("option", { value: id }, id)));
  await loadPosts();
})();
