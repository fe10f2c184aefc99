"""What a patient can expect: from the embryos that she has, and from a retrieval that is still to come."""
