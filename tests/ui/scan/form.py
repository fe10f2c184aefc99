from PySide6.QtWidgets import QComboBox

CRITERION = "Meets a criterion for miscarriage"


def type_scan(user, **texts):
    for name, text in texts.items():
        box = user.page.form.boxes[name]
        if isinstance(box, QComboBox):
            user.choose(box, text)
        else:
            box.clear()
            user.qtbot.keyClicks(box, text)
