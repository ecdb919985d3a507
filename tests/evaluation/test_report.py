from dataclasses import replace

import pypdfium2
import pytest
from playwright.sync_api import expect

from maui import Post, Predictions, consistency


@pytest.fixture(scope="module")
def report(corpus, tmp_path_factory):
    """Seven systems, of which the last answers one paper."""
    late = Post("paper02", "tagger10", ("<script>",))
    corpus = replace(corpus, posts=[*corpus.posts, late])
    first_tags = {post.document: list(post.tags) for post in corpus.posts}
    systems = [Predictions(f"a long name {n}", first_tags) for n in range(6)]
    systems.append(Predictions("<b>partial", {"paper01": ["zebra"]}))
    path = tmp_path_factory.mktemp("report") / "report.html"
    taggers = consistency(corpus, predictions=systems, report=path, per="tagger")
    return path, taggers


def opened(browser, path, width=1200):
    page = browser.new_page(viewport={"width": width, "height": 800})
    page.on("request", lambda request: request.url.startswith("file:") or pytest.fail(request.url))
    page.goto(path.as_uri())
    return page


def test_the_page_says_what_the_command_says(browser, report):
    path, taggers = report
    page = opened(browser, path)
    expect(page.locator("#remarks")).to_contain_text("23 documents unanswered by <b>partial")
    first = taggers[taggers["method"] == "a long name 0"]
    beaten = (first["best"] & first["beaten"]).sum()
    expect(page.locator("#best")).to_contain_text(
        f"name 0 beats {beaten} of the {first['best'].sum()}"
    )
    assert page.locator("#best td.beaten").count() == 6 * beaten
    colours = page.locator("#summary .swatch").evaluate_all(
        "all => all.map(e => e.style.background)"
    )
    assert len(set(colours)) == 7
    assert page.locator("article dt").all_inner_texts()[:2] == ["Agreed", "a long name 0"]
    assert "zebra" not in page.locator(".overview").nth(1).inner_text()  # once is no pattern
    assert page.locator("dfn").all_inner_texts() == ["agreed", "Consistency", "beaten", "wrong"]


@pytest.mark.parametrize("width", [1200, 390])
def test_a_tagger_and_a_paper_can_be_found_and_read(browser, report, corpus, width):
    page = opened(browser, report[0], width)
    page.get_by_role("link", name="All taggers").click()
    smallest, widest = page.evaluate(
        """() => { const all = [...document.body.querySelectorAll("*")].filter(e => e.offsetWidth);
        return [Math.min(...all.map(e => parseFloat(getComputedStyle(e).fontSize))),
                Math.max(...all.map(e => e.getBoundingClientRect().right))] }"""
    )
    assert (smallest >= 11, widest <= width) == (True, True)

    page.locator("#taggers").get_by_role("link", name="tagger10").click()
    expect(page.locator("article:visible")).to_have_count(1)
    expect(page.locator(".chosen + dd")).to_have_text("<script>")
    page.get_by_role("searchbox").fill("tagger1")
    expect(page.locator("#taggers tr[data-tagger]:visible")).to_have_count(1)
    page.get_by_role("searchbox").fill(corpus.sources["paper03"][:25].upper())
    expect(page.locator("article:visible h3")).to_contain_text(["paper03"])


def test_every_paper_is_printed_with_its_taggers(browser, report, corpus):
    printed = pypdfium2.PdfDocument(opened(browser, report[0]).pdf())
    text = "".join(page.get_textpage().get_text_range() for page in printed)
    assert text.partition("Each document")[2].count("tagger2") == sum(
        post.user == "tagger2" for post in corpus.posts
    )


def test_the_humans_page_has_nothing_about_systems(browser, corpus, tmp_path):
    consistency(corpus, humans_only=True, report=tmp_path / "report.html")
    page = opened(browser, tmp_path / "report.html")
    shown = " ".join(page.locator("body > p, .overview").all_inner_texts()).lower()
    assert ("system" in shown, "beaten" in shown, "the humans" in shown) == (False, False, True)
