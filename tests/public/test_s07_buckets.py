def test_buckets(build_buckets):
    """Each word is in the bucket of each of its patterns"""
    assert build_buckets(["cat"]) == {"*at": ["cat"], "c*t": ["cat"], "ca*": ["cat"]}
    assert sorted(build_buckets(["hit", "hot"])["h*t"]) == ["hit", "hot"]
    assert sorted(build_buckets(["see", "set"])) == ["*ee", "*et", "s*e", "s*t", "se*"]
    assert build_buckets(["я", "at"]) == {"*": ["я"], "*t": ["at"], "a*": ["at"]}
    assert build_buckets([]) == {}


def test_neighbours(bucket_neighbours):
    """A word's neighbours are the other words in its buckets"""
    buckets = {"*t": ["at", "it"], "a*": ["at"], "i*": ["it"]}
    assert bucket_neighbours("at", buckets) == ["it"]
    assert sorted(bucket_neighbours("et", buckets)) == ["at", "it"]
    assert bucket_neighbours("ox", buckets) == []


def test_other_alphabets(bucket_neighbours):
    """Words may be in any alphabet"""
    buckets = {"山*": ["山羊"], "*羊": ["山羊"], "雨*": ["雨水"], "*水": ["雨水"]}
    assert sorted(bucket_neighbours("山水", buckets)) == ["山羊", "雨水"]
