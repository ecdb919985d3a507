import itertools
import re

import pytest
from playwright.sync_api import expect
from servers import running
from tabs import Tab

from pdfs import as_pdf

YEAST = "Noise in the gene expression of yeast cells"
PEAT = "Carbon storage in boreal peatlands and their mosses"
_numbers = itertools.count()


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    with running(tmp_path_factory.mktemp("page") / "maui.db") as (_, client):
        yield client


@pytest.fixture
def open_tab(browser, client):
    contexts, faults = [], []

    def open_tab(user=None, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("request", lambda r: r.url.startswith(("http://127.", "data:")) or faults.append(r))
        page.on("dialog", lambda dialog: dialog.accept())
        return Tab(page, client, f"user{next(_numbers)}" if user is None else user)

    yield open_tab
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def tab(open_tab):
    return open_tab()


@pytest.mark.parametrize("width", [1280, 390])
def test_each_press_and_tap_counts(open_tab, write, papers, width):
    tab = open_tab(viewport={"width": width, "height": 800}, has_touch=True)
    title, *paragraphs = papers["yeast-networks"].split("\n\n")
    tab.page.set_input_files("#files", write("a.pdf", as_pdf(title, paragraphs)))
    expect(tab("#tags li")).to_have_count(10)
    for row in range(10):
        tab(".accept").nth(row).tap() if width == 390 else tab.accept(row)
    expect(tab("#tags .accepted")).to_have_count(10)
    assert tab.page.evaluate("document.documentElement.scrollWidth") <= width


def test_keys_decide_save_and_go_on_and_the_queue_outlasts_a_reload(tab):
    texts = {
        "<b>a.txt": f"{YEAST}\n\n<img src=x>",
        "bad.pdf": "none",
        "b.txt": PEAT,
        "c.txt": "Fens",
    }
    accepted, rejected, *_ = tab.upload(**texts)
    expect(tab("#papers li")).to_have_count(4)
    assert accepted in tab("mark.lit").first.inner_text().lower()
    tab.page.keyboard.type("art<i>mine\n")
    tab.page.keyboard.press("Escape")
    tab.page.keyboard.type("n")
    expect(tab("#title")).to_have_value(PEAT)

    tab.page.reload()
    expect(tab("#papers span")).to_have_text([YEAST, "bad.pdf", PEAT, "Fens"])
    expect(tab("#papers .failed")).to_contain_text("not a PDF")
    expect(tab("#title")).to_have_value(PEAT)
    tab.press(tab("#papers button").first)
    for state, label in [("accepted", accepted), ("rejected", rejected), ("added", "<i>mine")]:
        expect(tab(f"#tags .{state} .label")).to_have_text(label)
    expect(tab("body :is(img, b, i)")).to_have_count(0)
    tab("#new-tag").fill("<i")
    expect(tab("#known option")).to_have_attribute("value", "<i>mine")


def test_another_name_loads_that_persons_tags_and_overwrites_nothing(open_tab):
    ada, bo = open_tab(), open_tab()
    for tab, name in [(ada, "ada.txt"), (bo, "bo.txt")]:
        tab.upload(**{name: YEAST})
        tab("#new-tag").fill(f"tag of {tab.user}")
        tab.save()
    expect(bo("#facts")).to_have_text("bo.txt")
    before = ada.posts(), bo.posts()
    bo("#user").fill(ada.user)
    bo.save()
    expect(bo("#tags .added .label")).to_have_text(f"tag of {ada.user}")
    assert (ada.posts(), bo.posts()) == before


def test_a_name_given_late_takes_the_open_paper_and_its_decisions(open_tab):
    tab = open_tab("")
    first, *_ = tab.upload(**{"late.txt": PEAT})
    tab.accept(0)
    tab("#user").fill("late")
    tab.save()
    assert [(p["name"], p["accepted"]) for p in tab.posts("late")] == [("late.txt", [first])]

    stranger = open_tab("")
    expect(stranger("#tags li").first).to_be_focused()
    stranger.rename("stranger")
    expect(stranger("#progress")).to_have_text("0 of 0 saved")


def test_a_late_name_takes_the_library_too_even_if_it_has_the_paper(open_tab):
    named, tab = open_tab(), open_tab("")
    named.upload(**{"a.txt": "Sedges of late fens"})
    tab.upload(**{"late.bib": "@misc{a, title={Sedges of late fens}}"})
    tab("#new-tag").fill("mine")
    tab("#user").fill(named.user)
    tab.save()
    assert "mine" in tab.client.get(tab("#libraries a").get_attribute("href")).text


def test_a_key_meant_for_the_next_paper_leaves_the_last_alone(tab):
    first, *_ = tab.upload(**{"a.txt": YEAST, "b.txt": PEAT})
    expect(tab("#papers li")).to_have_count(2)
    release = tab.hold("posts")
    tab.accept(0)
    tab.page.keyboard.type("na", delay=100)
    release()
    expect(tab("#tags li").first).to_be_focused()
    assert [(post["title"], post["accepted"]) for post in tab.posts()] == [(YEAST, [first])]


def test_a_failed_save_or_title_brings_its_paper_back(tab):
    tab.upload(**{"a.txt": YEAST, "b.txt": PEAT})
    expect(tab("#papers li")).to_have_count(2)
    tab.page.route(re.compile(r"/v1/papers/\d"), lambda route: route.abort(), times=2)
    tab("#title").fill("Renamed")
    tab.press(tab("#next"))
    expect(tab("#outcome")).to_contain_text("Not saved. The service does not answer")
    expect(tab("#title")).to_have_value("Renamed")
    tab.accept(0)
    tab.save()
    assert tab.posts()[0]["title"] == "Renamed"


def test_a_lost_reply_never_ends_in_a_false_saved(tab):
    def lose_reply(route):
        route.fetch()
        route.abort()

    first, *_ = tab.upload(**{"a.txt": YEAST})
    tab.accept(0)
    tab.save()
    tab.accept(1)
    tab.page.route(re.compile("/v1/posts"), lose_reply, times=1)
    tab.save("does not answer")
    tab.accept(1)
    tab.save("save again")
    tab.save()
    assert tab.posts()[0]["accepted"] == [first]
    tab.client.delete(f"/v1/posts/{tab.posts()[0]['id']}", params={"user": tab.user})
    tab.save("removed elsewhere")


def test_a_double_click_removes_one_paper(tab):
    tab.upload(**{"a.txt": YEAST, "b.txt": PEAT})
    expect(tab("#papers li")).to_have_count(2)
    tab("#remove").dblclick(delay=150)
    tab.page.reload()
    expect(tab("#papers span")).to_have_text([PEAT])


def test_a_second_tab_sees_the_firsts_tags(tab, open_tab):
    second = open_tab(tab.user)
    for own, tag in [(tab, "first"), (second, "second")]:
        own.upload(**{"a.txt": YEAST})
        own("#new-tag").fill(tag)
    tab.save()
    second.save("saved elsewhere")
    expect(second("#tags .added")).to_have_count(2)
    second.save()
    assert tab.posts()[0]["added"] == ["first", "second"]


def test_what_is_decided_during_a_slow_save_is_saved(tab):
    labels = tab.upload(**{"a.txt": YEAST})
    release = tab.hold("posts")
    tab.accept(0)
    tab.save("Saving")
    tab.accept(1)
    tab.accept(0)
    release()
    expect(tab("#outcome")).to_have_text("Saved.")
    assert tab.posts()[0]["accepted"] == [labels[1]]


def test_typing_goes_on_while_an_upload_finishes(tab):
    tab.upload(**{"a.txt": YEAST})
    release = tab.hold("papers")
    tab.choose(**{"b.txt": PEAT})
    tab.press(tab("#new-tag"))
    tab.page.keyboard.type("lab ")
    release()
    expect(tab("#papers li")).to_have_count(2)
    expect(tab("#status")).to_be_empty()
    tab.page.keyboard.type("array")
    tab.save()
    (post,) = tab.posts()
    assert (post["title"], post["added"], post["rejected"]) == (YEAST, ["lab array"], [])


def test_a_failed_save_shows_beside_the_button_and_loses_nothing(open_tab):
    tab = open_tab(viewport={"width": 390, "height": 600})
    first, *_ = tab.upload(**{"a.txt": YEAST})
    tab.accept(0)
    tab.page.route(re.compile("/v1/posts"), lambda route: route.abort(), times=1)
    tab.save("does not answer")
    expect(tab("#outcome")).to_be_in_viewport(ratio=0.9)
    tab.save()
    assert tab.posts()[0]["accepted"] == [first]


def test_a_paper_is_removed_and_another_tab_can_bring_it_back(tab, open_tab):
    tab.upload(**{"a.txt": YEAST})
    tab.accept(0)
    tab.save()
    second = open_tab(tab.user)
    second.upload(**{"a.txt": YEAST})
    tab.press(tab("#remove"))
    expect(tab("#papers li")).to_have_count(0)
    assert tab.posts() == []
    second("#new-tag").fill("mine")
    second.save("removed elsewhere")
    second.save()
    assert [(p["name"], len(p["accepted"]), p["added"]) for p in tab.posts()] == [
        ("a.txt", 1, ["mine"])
    ]
    second.press(second("#remove"))
    expect(second("#papers li")).to_have_count(0)
    assert tab.posts() == []


def test_a_slow_suggestion_does_not_bring_back_the_old_title(tab):
    release = tab.hold("projects/keyphrases/tag")
    with tab.page.expect_response(re.compile("/v1/papers.*document=")):
        tab.choose(**{"a.txt": PEAT})
    with tab.page.expect_response(lambda response: response.request.method == "PATCH"):
        tab("#title").fill("Mires")
        tab("#title").blur()
    release()
    expect(tab("#tags li").first).to_be_visible()
    expect(tab("#papers span")).to_have_text(["Mires"])


def test_another_name_says_where_the_saved_papers_are(tab):
    tab.upload(**{"a.txt": PEAT, "b.txt": YEAST})
    tab.accept(0)
    tab.save()
    tab.rename(f"{tab.user}b")
    expect(tab("#status")).to_contain_text(f"Papers under {tab.user}: 1 saved and 1 waiting.")


def test_a_library_is_paged_searched_retitled_and_exported(tab):
    tab.upload(
        **{"my.bib": "".join(f"@misc{{k{n}, title={{Moss in fen {n}}}}}\n" for n in range(150))}
    )
    expect(tab("#papers li")).to_have_count(100)
    tab.press(tab("#later"))
    tab.press(tab("#papers button").last)
    expect(tab("#title")).to_have_value("Moss in fen 149")
    tab("#title").fill("Mössebo")
    tab("#new-tag").fill("wetland")
    tab.save()
    for words in ("mossebo", "WETLAND"):
        tab("#search").fill(words)
        expect(tab("#papers span")).to_have_text(["Mössebo"])
    with tab.page.expect_download() as download:
        tab.press(tab("#libraries a"))
    assert download.value.suggested_filename == "my-tagged.bib"
    assert "wetland" in download.value.path().read_text().partition("fen 149")[2]


def test_the_example_in_the_apis_pages_runs_and_harms_nobody(tab):
    nobodys = tab.client.get("/v1/papers").json()
    tab.page.goto(f"{tab.client.base_url}/docs")
    for operation in ("add_papers", "save_post", "learn", "remove_post"):
        block = tab(f".opblock[id*='-{operation}_']")
        block.locator(".opblock-summary-control").click()
        block.get_by_role("button", name="Try it out").click()
        with tab.page.expect_response(re.compile("/v1/")) as answer:
            block.get_by_role("button", name="Execute").click()
        assert answer.value.ok
        assert len(tab.posts("example")) == (operation in ("save_post", "learn"))
        assert tab.client.get("/v1/papers").json() == nobodys
