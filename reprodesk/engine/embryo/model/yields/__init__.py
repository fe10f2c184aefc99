"""What a retrieval yields in this lab, stage by stage: oocytes, blastocysts, usable embryos and euploid ones."""
