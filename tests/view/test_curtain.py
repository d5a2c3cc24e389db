from metricsgui.view.pages import stack
from metricsgui.view.panel import Panel


def test_a_new_page_hides_its_answers_unasked_and_does_no_work_meanwhile(
    window, store, monkeypatch
):
    class NewPage(Panel):
        refreshed = 0

        def refresh(self):
            self.refreshed += 1

    page = NewPage(store)
    monkeypatch.setattr(stack, "make_page", lambda *_: page)
    store.set_concealed(True)
    store.arrange(page="path")
    store.answer(prevalence=0.1)
    assert (page.isVisible(), page.refreshed) == (False, 0) and window.page.isVisible()
    store.set_concealed(False)
    assert window.page is page and page.isVisible() and page.refreshed
