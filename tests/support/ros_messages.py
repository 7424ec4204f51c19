"""Builds ROS 2 messages for rosbags from plain dictionaries."""

import numpy as np
from rosbags.interfaces import Nodetype


def build(types, description, value):
    """What is not given is zero."""
    kind, detail = description
    if kind == Nodetype.NAME:
        fields = types.fielddefs[detail][1]
        return types.types[detail](*(build(types, own, (value or {}).get(key)) for key, own in fields))
    if kind == Nodetype.BASE:
        return value or ("" if detail[0] == "string" else 0)
    inner, length = detail
    items = [build(types, inner, item) for item in value or [None] * (length if kind == Nodetype.ARRAY else 0)]
    return np.array(items, inner[1][0]) if inner[0] == Nodetype.BASE else items


def serialised(types, name, value, is_little_endian=True):
    return bytes(types.serialize_cdr(build(types, (Nodetype.NAME, name), value), name, little_endian=is_little_endian))
