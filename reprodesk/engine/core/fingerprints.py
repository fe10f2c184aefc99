"""A fingerprint of data may have several parts. The models of earlier formats have only the first."""

ALSO = "+"  # between two parts


def first_part(fingerprint: str) -> str:
    return fingerprint.partition(ALSO)[0]
