// What the user does. Each action changes a queue or a paper, and the page is then drawn from those.
import { request } from "./api.js";
import { $, element } from "./dom.js";
import { PaperView } from "./paper-view.js";
import { QueueView } from "./queue-view.js";
import { Queue } from "./queue.js";

const queues = new Map(); // by user. Each keeps its unsaved decisions while another is shown
const addedHere = new WeakSet();
let queue = new Queue("");
let current = null;
let opening = null; // the latest call of `open`
let switching = Promise.resolve(); // to another user
let uploading = Promise.resolve();
let uploads = 0;
let touches = 0; // keys and presses so far. A slow answer moves the focus only if there were no more

const project = () => $("project").value;
const isTyping = () => document.activeElement.matches("#new-tag, #title, #search, #user") && document.activeElement.value !== "";
const isSecondClick = (event) => event.detail > 1; // it would land on the next paper

function draw() {
  queueView.draw(queue, current);
  paperView.draw(current);
}

function say(message, isError = false) {
  $("status").textContent = $("status").title = message;
  $("status").className = isError ? "error" : "";
  if (isError) $("status").scrollIntoView({ block: "nearest" });
}

const action = (act) => async (...details) => {
  try {
    await act(...details);
  } catch (error) {
    say(error.message, true);
  }
  draw();
};

async function open(paper, { mayFocus = true, after } = {}) {
  const [call, touched] = [(opening = {}), touches];
  current = paper;
  if (!paper) return;
  paperView.begin(paper);
  draw();
  queueView.reveal(paper);
  if (paper.problem) return;
  await after;
  const suggestions = await paper.suggestions(project());
  if (call !== opening) return;
  paper.arrangeRows(suggestions);
  paperView.finish(paper);
  draw();
  if (mayFocus && (touches === touched || document.activeElement === document.body)) paperView.focus();
}

// In the order given, even if more are dropped meanwhile.
function add(sources) {
  const [into, touched] = [queue, touches];
  uploads += 1;
  uploading = uploading.then(async () => {
    const errors = [];
    let hasOpened = false;
    for (const source of sources) {
      const name = source.file?.name ?? "the text";
      say(`Reading ${name}…`);
      try {
        const papers = await into.add(source);
        for (const paper of papers) addedHere.add(paper);
        errors.push(...papers.map((paper) => paper.problem).filter(Boolean));
        const first = papers.find((paper) => !paper.problem && !paper.version) ?? papers.find((paper) => !paper.problem);
        const isIdle = touches === touched && !isTyping();
        if (source.text && first && $("pasted").value === source.text) $("pasted").value = "";
        if (first && !hasOpened && into === queue && (isIdle || !current)) {
          hasOpened = true;
          await open(first, { mayFocus: isIdle });
        }
      } catch (error) {
        errors.push(`${name}: ${error.message}`);
      }
      draw();
    }
    say(errors.length > 1 ? `${errors.length} failed. The first: ${errors[0]}` : errors[0] ?? "", errors.length > 0);
    uploads -= 1;
  });
}

async function save(paper) {
  if (!paper || paper.problem) return true;
  const saving = paper.save(project());
  draw();
  const isSaved = await saving;
  draw();
  if (!isSaved && paper === current) $("outcome").scrollIntoView({ block: "nearest" });
  if (!isSaved && paper !== current) say(`${paper.title}: ${paper.error}`, true);
  return isSaved;
}

const saveAndStay = action(async () => {
  await switching;
  const [paper, wasChanged] = [current, current?.isChanged];
  if ((await save(paper)) && paper && !paper.version && !wasChanged) paper.error = "Accept, reject or add a tag first.";
});

// The paper closes at once, so that a key meant for the next one never lands on it.
const saveAndGoOn = action(async () => {
  await switching;
  const [paper, next] = [current, queue.after(current, $("search").value)];
  say(next ? "" : "That was the last paper.");
  const saving = save(paper);
  if (next) open(next, { after: saving });
  if ((await saving) || current !== next || next.isChanged) return;
  await open(paper);
  $("outcome").scrollIntoView({ block: "nearest" });
});

async function switchUser() {
  const [user, left, paper] = [$("user").value.trim(), queue, current];
  if (!queues.has(user)) queues.set(user, new Queue(user));
  localStorage.setItem("user", user);
  queue = queues.get(user);
  try {
    await queue.load();
    let same = queue.papers.find(({ id }) => id && id === paper?.id);
    // A paper with no name that merely opened by itself may be anyone's.
    if (paper?.id && user && !left.user && !paper.version && (paper.isChanged || addedHere.has(paper))) {
      [same] = await queue.add({ document: paper.id });
      same.takeEditsFrom(paper);
    }
    say(left === queue ? "" : leftBehind(left, same));
    await open(same ?? (paper ? null : queue.after(null, "") ?? null), { mayFocus: !paper && !isTyping() });
  } finally {
    if (current?.user !== user) current = null;
  }
}

function leftBehind({ user, papers }, taken) {
  const saved = papers.filter((paper) => paper.version).length;
  const waiting = papers.filter((paper) => paper.isChanged || (!paper.version && !paper.problem && paper.id !== taken?.id)).length;
  const counts = [saved && `${saved} saved`, waiting && `${waiting} waiting`].filter(Boolean).join(" and ");
  return counts && `Papers under ${user || "no name"}: ${counts}. To see them, ${user ? "enter that name" : "clear your name"}.`;
}

const queueView = new QueueView({
  open: action(open),
  removeLibrary: action(async (library) => {
    if (!confirm(`Remove ${library.name}, and its papers that you have not saved?`)) return;
    await queue.removeLibrary(library);
    if (!queue.papers.includes(current)) current = null;
  }),
});
const paperView = new PaperView({ decide: action((row, verdict) => current.decide(row, verdict)), saveAndGoOn });

$("save").onclick = saveAndStay;
$("next").onclick = (event) => (isSecondClick(event) ? undefined : saveAndGoOn());
$("remove").onclick = action(async (event) => {
  if (isSecondClick(event)) return;
  const [paper, next] = [current, queue.after(current, $("search").value)];
  if ((paper.version || paper.isChanged) && !confirm(`Remove “${paper.title}” and your tags for it?`)) return;
  await queue.remove(paper);
  say(`Removed ${paper.title}.`);
  if (current === paper) await open(next ?? null);
});
$("title").onchange = action(async () => {
  const title = $("title").value.trim().replace(/\s+/g, " ");
  $("title").value = title || current.title;
  if (title) await current.retitle(title);
});
$("title").onkeydown = (event) => {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  paperView.focus();
};
$("add").onsubmit = (event) => {
  event.preventDefault();
  current.addTyped();
  draw();
  $("tags").scrollTop = $("tags").scrollHeight;
};
$("new-tag").onkeydown = (event) => {
  if (event.key === "Escape") paperView.focus();
};
$("new-tag").oninput = async () => {
  const prefix = (current.typed = $("new-tag").value);
  draw();
  // Without completions one can still type, and saving will say what is wrong.
  const { tags } = await request("GET", "tags", { query: { prefix, user: queue.user, project: project() } }).catch(() => ({ tags: [] }));
  if (prefix === $("new-tag").value) $("known").replaceChildren(...tags.map((value) => element("option", { value })));
};
$("files").onchange = () => {
  add([...$("files").files].map((file) => ({ file })));
  $("files").value = "";
};
$("paste").onsubmit = (event) => {
  event.preventDefault();
  add([{ text: $("pasted").value }]);
};
$("user").onchange = () => (switching = switching.then(action(switchUser)));
$("project").onchange = action(() => open(current, { mayFocus: false }));

for (const name of ["keydown", "pointerdown", "input"]) {
  addEventListener(name, (event) => (touches += event.target !== $("files")), { capture: true });
}
addEventListener("keydown", (event) => {
  const act = (event.ctrlKey || event.metaKey) && { s: saveAndStay, enter: saveAndGoOn }[event.key.toLowerCase()];
  if (!act) return;
  event.preventDefault();
  if (event.target.matches("#user, #title")) event.target.blur(); // so that what was typed there counts
  act();
});
for (const name of ["dragover", "dragleave", "drop"]) {
  addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", name === "dragover");
    if (name === "drop") add([...event.dataTransfer.files].map((file) => ({ file })));
  });
}
addEventListener("beforeunload", (event) => {
  const papers = [...queues.values()].flatMap(({ papers }) => papers);
  if (uploads || papers.some((paper) => paper.isChanged || paper.saving)) event.preventDefault();
});

$("user").value = localStorage.getItem("user") ?? "";
queue = new Queue($("user").value);
queues.set(queue.user, queue);
uploading = switching = action(async () => {
  const { projects } = await request("GET", "projects");
  $("project").append(...projects.map(({ project_id: id }) => element("option", { value: id }, id)));
  await switchUser();
})();
