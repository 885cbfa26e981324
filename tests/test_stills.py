"""What the server extension leaves of a notebook. test_browser.py saves through a real server."""

from copy import deepcopy

import ipywidgets
import nbconvert
import nbformat
import pytest
from ipywidgets.embed import dependency_state

from poolkit.board.stills import STATE, VIEW, keep_stills
from poolkit.widgets import Quiz


@pytest.fixture(scope="module")
def quiz():
    return Quiz()


def output_of(widget):
    bundle = widget._repr_mimebundle_()
    data, metadata = bundle if isinstance(bundle, tuple) else (bundle, {})
    return nbformat.v4.new_output("display_data", data, metadata=metadata)


def saved(outputs, *widgets):
    """A notebook after a save, by a JupyterLab that keeps the state of these widgets."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=deepcopy(outputs))])
    if widgets:
        notebook.metadata.widgets = {STATE: {"state": dependency_state(widgets)}}
    keep_stills(model={"type": "notebook", "content": notebook}, path="lesson.ipynb", contents_manager=None)
    return notebook


def test_a_board_is_saved_as_a_still_that_nbconvert_shows(quiz):
    notebook = saved([output_of(quiz)])
    [output] = notebook.cells[0].outputs
    assert set(output.data) == {"image/png", "text/plain"}
    assert "Run All Cells" in output.metadata["image/png"]["alt"]
    page, _ = nbconvert.HTMLExporter(template_name="basic").from_notebook_node(notebook)
    assert output.data["image/png"] in page


def test_its_state_goes_too_even_from_a_notebook_of_an_earlier_release_or_with_no_outputs(quiz):
    unmarked = output_of(quiz)
    del unmarked.metadata["poolkit"]
    notebook = saved([unmarked], quiz.widget)
    assert VIEW not in notebook.cells[0].outputs[0].data
    assert notebook.metadata == saved([], quiz.widget).metadata == {}


def test_other_widgets_stay_and_so_does_a_board_in_a_layout_of_the_users(quiz):
    others = [ipywidgets.IntSlider(), ipywidgets.HBox([Quiz().widget]), Quiz().widget]
    outputs = [output_of(other) for other in others]
    outputs[0].data["image/png"] = "a still of its own"
    notebook = saved([*outputs, output_of(quiz)], *others, quiz.widget)
    assert notebook.cells[0].outputs[:3] == outputs
    assert notebook.metadata.widgets[STATE]["state"].keys() == dependency_state(others).keys()


def test_a_board_in_an_output_widget_becomes_a_still(quiz):
    holder = ipywidgets.Output(outputs=(output_of(quiz),))
    state = saved([output_of(holder)], holder, quiz.widget).metadata.widgets[STATE]["state"]
    assert set(state[holder.model_id]["state"]["outputs"][0]["data"]) == {"image/png", "text/plain"}
