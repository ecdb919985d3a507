// A paper's text, with its tags marked.
import { $, element } from "./dom.js";

const SHOWN_CHARACTERS = 300_000;
let marks = []; // [element, the rows that it stands for]

export function drawText(text, rows) {
  const characters = Array.from(text.slice(0, SHOWN_CHARACTERS)); // spans count code points
  const spans = rows
    .flatMap((row) => (row.spans ?? []).map((span) => [...span, row]))
    .filter(([, end]) => end <= characters.length)
    .sort((a, b) => a[0] - b[0] || b[1] - a[1]);
  const shown = document.createDocumentFragment();
  let done = 0;
  marks = [];
  for (const [start, end, row] of spans) {
    if (start >= done) {
      marks.push([element("mark", {}, characters.slice(start, end).join("")), []]);
      shown.append(characters.slice(done, start).join(""), marks.at(-1)[0]);
      done = end;
    }
    marks.at(-1)[1].push(row); // a tag inside a longer one shares its mark
  }
  shown.append(characters.slice(done).join(""));
  if (text.length > SHOWN_CHARACTERS) shown.append("\n\n[The rest was tagged, but is not shown.]");
  $("text").replaceChildren(shown);
  $("text").scrollTop = 0;
}

export function dim(isRejected) {
  for (const [mark, rows] of marks) mark.classList.toggle("dim", rows.every(isRejected));
}

export function light(row) {
  for (const [mark, rows] of marks) mark.classList.toggle("lit", rows.includes(row));
  const first = $("text").querySelector(".lit");
  if (first) $("text").scrollTop = first.offsetTop - 120;
}
