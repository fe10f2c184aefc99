"""What each way of training does, for someone who is no statistician."""

from reprodesk.engine.core.language import tr

_AS_PUBLISHED = tr("As the paper describes it, learning from your data alone. It is here for comparison.")
_TREES = tr("It learns from combinations of findings, which takes many scans.")
_OF_SCANS = {
    "auto": tr("It tries a formula and a set of rules, and uses whichever predicts your scans better, or both."),
    "logistic": tr("One formula, in which each finding raises or lowers the chance."),
    "lightgbm": _TREES,
    "lightgbm-imputed": tr("{meaning} Blanks are filled in first.", meaning=_TREES),
}
_OF_COMPLETE_SCANS = {
    f"{name}-complete": tr("{meaning} It uses everything that you record.", meaning=meaning)
    for name, meaning in _OF_SCANS.items()
}
_MEANINGS = {
    "embryo": {
        "anchored": tr(
            "It starts from what is known in embryology, such as that grade A does better than grade C, and moves "
            "from that only as far as your own outcomes show. With few transfers it stays close to the grade."
        ),
        **dict.fromkeys(("em-logistic", "em-forest", "em-boosting"), _AS_PUBLISHED),
    },
    "scan": _OF_SCANS | _OF_COMPLETE_SCANS,
    "microbiome": {
        "auto": tr("It tries each body site in several ways, and keeps the best, allowing for luck."),
        "ridge": tr("One formula, in which each taxon raises or lowers the chance a little."),
        "forest": tr("It learns from combinations of taxa, which takes more patients."),
        **dict.fromkeys(("logistic", "tree", "svc-linear"), _AS_PUBLISHED),
    },
}


def meaning_of(study: str, method: str) -> str:
    return _MEANINGS.get(study, {}).get(method, "")
