const all = (selector, within = document) => [...within.querySelectorAll(selector)];
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").replace(/[^\p{L}\p{N}+#]+/gu, " ").toLowerCase().trim();
const search = document.getElementById("search");
const rows = all("#taggers tr[data-tagger]");
const papers = all("article").map((element) => ({
  element,
  text: all("h3, dt[data-tagger], .tag", element).map((part) => plain(part.textContent)).join("\n"),
  posts: all("dt[data-tagger]", element),
}));

// A tagger's whole name finds that tagger alone, so that tagger1 is not lost among tagger10 to 199.
function filter() {
  const wanted = search.value.trim().toLowerCase();
  const isWanted = (element) => element.dataset.tagger.toLowerCase() === wanted;
  const isTagger = papers.some(({ posts }) => posts.some(isWanted));
  document.body.classList.toggle("searching", wanted !== "");
  for (const row of rows) row.hidden = isTagger ? !isWanted(row) : !row.dataset.tagger.toLowerCase().includes(wanted);
  for (const { element, text, posts } of papers) {
    element.hidden = isTagger ? !posts.some(isWanted) : !text.includes(plain(wanted));
    element.querySelector("details").open = isTagger && !element.hidden;
    for (const post of posts) post.classList.toggle("chosen", isTagger && isWanted(post));
  }
  const taggers = rows.filter((row) => !row.hidden).length;
  const documents = papers.filter(({ element }) => !element.hidden).length;
  document.getElementById("taggers").hidden = taggers === 0;
  document.querySelector("#taggers details").open = wanted !== "";
  document.getElementById("found").value = wanted && `Taggers: ${taggers}. Documents: ${documents}.`;
}

search.oninput = filter;
addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  search.value = link.dataset.show ?? "";
  filter();
  if (link.hash === "#taggers") document.querySelector("#taggers details").open = true;
  if (link.dataset.show === undefined) return;
  event.preventDefault();
  scrollTo(0, 0);
});
addEventListener("beforeprint", () => {
  const closed = all("details:not([open])");
  for (const details of closed) details.open = true;
  addEventListener("afterprint", () => closed.forEach((details) => (details.open = false)), { once: true });
});
