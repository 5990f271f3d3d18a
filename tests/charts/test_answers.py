"""What is marked as an answer is left out while a finding is withheld."""

from linreg.charts.answers import answer, without_answers


def test_answers_go_at_any_depth_and_traces_keep_their_places():
    label = answer({"text": "diverges"}, {"text": "1.04", "color": answer("red", "grey")})
    figure = {"data": [answer({"y": [1]}) | {"name": "best"}, label, {"name": "Q1: hours", "text": [answer("37")]}]}
    assert without_answers(figure) == {
        "data": [{"visible": False}, {"text": "1.04", "color": "grey"}, {"name": "Q1: hours", "text": [""]}]
    }
    assert figure["data"][0] == {"y": [1], "name": "best"}
