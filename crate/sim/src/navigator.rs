use fastrand::Rng;
use roadlens_network::{Course, Network, Transition};

/// A link whose lanes are further apart is broken, and the car does not hide that by jumping.
pub const MAX_JUMP: f64 = Network::MAX_JUMP;
const NARROWEST: f64 = 1.5;

/// Why there is no way on from a lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum DeadEnd {
    NoSuccessor,
    NotDrivable(Course),
    /// The linked lane's traffic comes the other way.
    Oncoming(Course),
    Gap(Course, f64),
    /// The route turns off behind the car.
    MissedBranch(Course),
}

impl DeadEnd {
    pub(crate) fn after(network: &Network, course: Course) -> Self {
        let at_exit = network.transitions(course).filter(|way| way.leave == network.s_at(course.exit()));
        let drivable = at_exit.map(|way| way.to).find(|next| network[next.lane].is_drivable());
        let oncoming = network.links(course.exit()).first().map(|link| network.course(link.lane));
        (drivable.map(|next| Self::Gap(next, gap(network, course, next))))
            .or(network.successors(course).next().map(Self::NotDrivable))
            .or(oncoming.map(Self::Oncoming))
            .unwrap_or(Self::NoSuccessor)
    }

    /// Completes "the lane ends and".
    pub fn describe(self, network: &Network) -> String {
        let name = |course| network.course_name(course);
        match self {
            Self::NoSuccessor => "has no successor".into(),
            Self::NotDrivable(next) => {
                format!("its successor {} {}", name(next), network.why_closed_to_cars(&network[next.lane]))
            }
            Self::Oncoming(next) => format!("is linked to {}, which runs the other way", name(next)),
            Self::MissedBranch(next) => format!("the car came onto it past the turn to {}", name(next)),
            Self::Gap(next, gap) => format!("its successor {} starts {gap:.2} m away", name(next)),
        }
    }
}

/// Between two linked lanes.
pub fn gap(network: &Network, from: Course, to: Course) -> f64 {
    let Transition { leave, enter, .. } = network.transition(from, to).expect("the lanes are linked");
    network.centre(from.lane, leave).distance(network.centre(to.lane, enter))
}

/// The lanes that lead onto a course, at its entrance or partway.
fn sources(network: &Network, course: Course) -> Vec<Course> {
    let mut sources: Vec<_> = network.predecessors(course).chain(network.branch_sources(course)).collect();
    sources.sort();
    sources.dedup();
    sources
}

/// Chooses where to start and which way to turn. Tables go by [`Course::index`].
#[derive(Clone)]
pub struct Navigator {
    onward: Vec<Vec<Course>>,
    /// How far one can drive from a course's entrance; infinite where a circuit can be reached.
    range: Vec<f64>,
    visits: Vec<u32>,
    /// Where the first car may start.
    starts: Vec<Course>,
    /// Where the others may, each with the length of lane up to its end.
    places: Vec<(f64, Course)>,
    /// Where cars come onto the map.
    entrances: Vec<Course>,
    pub rng: Rng,
}

impl Navigator {
    pub fn new(network: &Network, seed: u64) -> Self {
        let drivable: Vec<_> = network.courses().filter(|course| network[course.lane].is_drivable()).collect();
        let mut onward = vec![Vec::new(); 2 * network.lanes.len()];
        for &course in &drivable {
            let can_follow =
                |next: &Course| network[next.lane].is_drivable() && gap(network, course, *next) <= MAX_JUMP;
            for next in network.transitions(course).map(|way| way.to).filter(can_follow) {
                let own: &mut Vec<_> = &mut onward[course.index()];
                own.extend((!own.contains(&next)).then_some(next));
            }
        }
        let range = ranges(network, &drivable, &onward);
        let (mut places, mut entrances, mut total) = (Vec::new(), Vec::new(), 0.0);
        for &course in drivable.iter().filter(|course| is_wide(network, **course, network[course.lane].middle())) {
            total += length(network, course);
            places.push((total, course));
            let is_branch = network.branches(course.lane).iter().any(|branch| branch.end == course.entrance());
            let is_at_edge = network.predecessors(course).next().is_none() && !is_branch;
            let entrance = network[course.lane].range[course.entry as usize];
            entrances.extend((is_at_edge && is_wide(network, course, entrance)).then_some(course));
        }
        let (starts, rng) = (good_starts(network, drivable, &range), Rng::with_seed(seed));
        Self { visits: vec![0; onward.len()], onward, range, starts, places, entrances, rng }
    }

    /// Nothing on a map without a drivable lane.
    pub fn start(&mut self) -> Option<Course> {
        self.least_visited(self.starts.clone())
    }

    /// A course and a share of its length, with every metre of lane as likely as any other.
    pub fn anywhere(&mut self) -> Option<(Course, f64)> {
        let drawn = self.places.last()?.0 * self.rng.f64();
        let (_, course) = self.places.get(self.places.partition_point(|(end, _)| *end < drawn))?;
        Some((*course, self.rng.f64()))
    }

    pub fn entrance(&mut self) -> Option<Course> {
        self.rng.choice(&self.entrances).copied()
    }

    pub fn onward(&self, course: Course) -> &[Course] {
        &self.onward[course.index()]
    }

    /// How far one can drive from its entrance.
    pub fn range(&self, course: Course) -> f64 {
        self.range[course.index()]
    }

    /// The ways on that do not branch off before an s.
    fn choices(&self, network: &Network, course: Course, s: f64) -> Vec<Course> {
        let is_ahead =
            |next: &Course| network.transition(course, *next).is_some_and(|way| course.reaches([s, way.leave]));
        self.onward[course.index()].iter().copied().filter(is_ahead).collect()
    }

    /// Any way on from an s, off the map too.
    pub fn any_next(&mut self, network: &Network, course: Course, s: f64) -> Result<Course, DeadEnd> {
        let mut choices: Vec<_> = self.choices(network, course, s).into_iter().map(Some).collect();
        // A main road may leave the map beyond its branches.
        let leaves_partway = |next: &Option<Course>| {
            next.and_then(|next| network.transition(course, next))
                .is_some_and(|way| way.leave != network.s_at(course.exit()))
        };
        if !choices.is_empty() && choices.iter().all(leaves_partway) {
            choices.push(None);
        }
        self.rng.choice(choices).flatten().ok_or_else(|| DeadEnd::after(network, course))
    }

    /// Keeps clear of dead ends for as long as the map allows.
    pub fn next(&mut self, network: &Network, course: Course, s: f64) -> Result<Course, DeadEnd> {
        let mut choices = self.choices(network, course, s);
        if choices.iter().any(|next| self.range[next.index()].is_infinite()) {
            choices.retain(|next| self.range[next.index()].is_infinite());
        }
        self.least_visited(choices).ok_or_else(|| DeadEnd::after(network, course))
    }

    fn least_visited(&mut self, mut choices: Vec<Course>) -> Option<Course> {
        self.rng.shuffle(&mut choices);
        let choice = choices.into_iter().min_by_key(|course| self.visits[course.index()])?;
        self.visits[choice.index()] += 1;
        Some(choice)
    }
}

/// Whether a car fits on it at an s.
pub fn is_wide(network: &Network, course: Course, s: f64) -> bool {
    let [right, left] = network.edges(course.lane, s);
    right.distance(left) >= NARROWEST
}

fn length(network: &Network, course: Course) -> f64 {
    let [start, end] = network[course.lane].range;
    end - start
}

/// Works back from the dead ends. What is never reached leads to a circuit.
fn ranges(network: &Network, drivable: &[Course], onward: &[Vec<Course>]) -> Vec<f64> {
    let mut range = vec![f64::INFINITY; onward.len()];
    let mut unsettled: Vec<_> = onward.iter().map(Vec::len).collect();
    let mut ready: Vec<_> = drivable.iter().copied().filter(|course| unsettled[course.index()] == 0).collect();
    while let Some(course) = ready.pop() {
        let beyond = onward[course.index()].iter().map(|next| range[next.index()]).fold(0.0, f64::max);
        range[course.index()] = length(network, course) + beyond;
        for before in sources(network, course).into_iter().filter(|before| onward[before.index()].contains(&course)) {
            unsettled[before.index()] -= 1;
            if unsettled[before.index()] == 0 {
                ready.push(before);
            }
        }
    }
    range
}

/// The courses that promise a long drive, outside junctions where there are such.
fn good_starts(network: &Network, mut courses: Vec<Course>, range: &[f64]) -> Vec<Course> {
    courses.retain(|course| length(network, *course) > 0.0);
    let prefer = |courses: &mut Vec<Course>, is_better: &dyn Fn(&Course) -> bool| {
        if courses.iter().any(is_better) {
            courses.retain(is_better);
        }
    };
    prefer(&mut courses, &|course| is_wide(network, *course, network[course.lane].middle()));
    let longest = courses.iter().map(|course| range[course.index()]).fold(0.0, f64::max);
    prefer(&mut courses, &|course| range[course.index()] >= longest / 2.0);
    prefer(&mut courses, &|course| network[course.lane].junction.is_none());
    courses
}
