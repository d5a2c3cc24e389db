from metricsgui.io import real_example
from metricsgui.text.language import speaking


def test_the_heart_examples_groups_are_named_in_spanish():
    with speaking("es"):
        rows = real_example.load_grouped().test.rows
    assert set(rows.column("sexo").values) == {"hombre", "mujer"}
    assert "Suiza" in rows.column("hospital").values and len(rows) == 920
