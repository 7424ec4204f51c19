"""Writes small Lanelet2 maps in local coordinates. Points that are equal are one node, and lines one way."""

import xml.etree.ElementTree as ET


class Lanelets:
    def __init__(self):
        self.nodes, self.ways, self.relations = {}, {}, []

    def way(self, points, **tags):
        nodes = tuple(self.nodes.setdefault((*point, 0)[:3], len(self.nodes) + 1) for point in points)
        key = nodes[::-1] if nodes[::-1] in self.ways else nodes
        number, known = self.ways.setdefault(key, (10_000 + len(self.ways), {}))
        known.update(tags)
        return number

    def relation(self, name, members, **tags):
        self.relations.append((name, members, tags))

    def lanelet(self, name, left, right, rules=(), **tags):
        members = [("way", "left", self.way(left)), ("way", "right", self.way(right))]
        members += [("relation", "regulatory_element", rule) for rule in rules]
        self.relation(name, members, **{"type": "lanelet", "subtype": "road", "speed_limit": 40} | tags)

    def save(self, path):
        root = ET.Element("osm")

        def add(kind, name, tags, children=()):
            element = ET.SubElement(root, kind, id=str(name))
            element.extend(children)
            element.extend(ET.Element("tag", k=key, v=str(value)) for key, value in tags.items())

        for (x, y, z), number in self.nodes.items():
            add("node", number, {"local_x": x, "local_y": y, "ele": z})
        for nodes, (number, tags) in self.ways.items():
            add("way", number, tags, [ET.Element("nd", ref=str(node)) for node in nodes])
        for name, members, tags in self.relations:
            children = [ET.Element("member", type=kind, role=role, ref=str(ref)) for kind, role, ref in members]
            add("relation", name, tags, children)
        ET.ElementTree(root).write(path, encoding="utf-8")
        return path
