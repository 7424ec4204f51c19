"""Small OpenDRIVE maps for tests."""

import math


def lane(number, inside="", kind="driving", width='a="4" b="0"', attributes=""):
    return f'<lane id="{number}" type="{kind}" {attributes}><width sOffset="0" {width} c="0" d="0"/>{inside}</lane>'


def linked(before=None, after=None):
    ends = [("predecessor", before), ("successor", after)]
    return "<link>" + "".join(f'<{end} id="{other}"/>' for end, other in ends if other) + "</link>"


def section(s, right, left=""):
    centre = '<center><lane id="0" type="none"/></center>'
    return f'<laneSection s="{s}">{left and f"<left>{left}</left>"}{centre}<right>{right}</right></laneSection>'


def road(number, start, size, sections, inside="", junction=-1, before=None, after=None, curvature=0):
    """`start` has x, y and the heading. `before` and `after` each name a road and its end."""
    ends = [("predecessor", before), ("successor", after)]
    links = "".join(f'<{end} elementType="road" elementId="{to[0]}" contactPoint="{to[1]}"/>' for end, to in ends if to)
    shape = f'<arc curvature="{curvature}"/>' if curvature else "<line/>"
    plan = '<geometry s="0" x="{}" y="{}" hdg="{}" length="{}">{}</geometry>'.format(*start, size, shape)
    head = f'<road id="{number}" length="{size}" junction="{junction}"><link>{links}</link>'
    return f"{head}<planView>{plan}</planView><lanes>{sections}</lanes>{inside}</road>"


def document(*parts):
    return f'<OpenDRIVE><header revMajor="1" revMinor="8"/>{"".join(parts)}</OpenDRIVE>'


def signal(name, s, kind, t=-5, attributes='orientation="+"'):
    dynamic = "yes" if kind.startswith("1000") else "no"
    return f'<signal id="{name}" s="{s}" t="{t}" zOffset="2" dynamic="{dynamic}" type="{kind}" {attributes}/>'


def crossroads(on_arms, inside=""):
    """Roads 0 to 3 come from the west, south, east and north, and end 10 m from the origin. Junction road `{arm}L`,
    `{arm}S` or `{arm}R` goes left, straight on or right, in three sections. `on_arms` has what else each arm holds."""
    parts = []
    for arm, own in enumerate(on_arms):
        heading = arm * math.pi / 2
        far, near = ([-distance * math.cos(heading), -distance * math.sin(heading), heading] for distance in (60, 10))
        parts.append(road(arm, far, 50, section(0, lane(-1), lane(1)), own))
        for name, steps, curvature in [("L", 3, 0.1), ("S", 2, 0), ("R", 1, -0.1)]:
            sections = "".join(section(s, lane(-1, linked(-1, after))) for s, after in [(0, -1), (0.05, -1), (9, 1)])
            size, ends = 5 * math.pi if curvature else 20, [(arm, "end"), ((arm + steps) % 4, "end")]
            parts.append(road(f"{arm}{name}", near, size, sections, "", 9, *ends, curvature))
    return document(*parts, f'<junction id="9">{inside}</junction>')


def access(s, rule, *who):
    return f'<access sOffset="{s}" rule="{rule}">' + "".join(f'<restriction type="{it}"/>' for it in who) + "</access>"


RULED_LANES = [
    lane(-1, '<speed sOffset="42" max="20" unit="mph"/><speed sOffset="45" max="60" unit="km/h"/>'),
    lane(-2, access(30, "allow", "bus", "taxi") + access(60, "allow", "bicycle")),
    lane(-3, access(0, "deny", "truck")),
    lane(-4, kind="shared"),
    lane(-5, kind="driving", attributes='direction="both"'),
    lane(-6, kind="driving", attributes='direction="reversed"'),
    lane(-7, access(0, "allow", "emergency"), kind="restricted"),
    lane(-8, kind="biking"),
    lane(-9, kind="sidewalk"),
    lane(-10, kind="border"),
]
RULED_TYPES = '<type s="0" type="rural"><speed max="80" unit="km/h"/></type><type s="70" type="motorway"/>'
RULED_ROAD = document(road(1, [0, 0, 0], 100, section(0, "".join(RULED_LANES)), RULED_TYPES))
