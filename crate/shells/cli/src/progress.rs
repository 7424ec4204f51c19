//! Progress bars on standard error. Each disappears when it is dropped.

use std::{
    io::{self, IsTerminal},
    sync::OnceLock,
    thread,
    time::Duration,
};

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

/// Work that is over sooner shows nothing.
const DELAY: Duration = Duration::from_millis(500);
const TICK: Duration = Duration::from_millis(100);

/// This stays empty in a library, which must not draw on its host's terminal.
static BARS: OnceLock<MultiProgress> = OnceLock::new();

pub fn enable_on_terminal() {
    if io::stderr().is_terminal() {
        BARS.get_or_init(MultiProgress::new);
    }
}

/// A verb calls this before it streams rows. On a terminal they would run into a bar, and they show progress themselves.
pub fn make_way_for_rows() {
    if let Some(bars) = BARS.get().filter(|_| io::stdout().is_terminal()) {
        bars.set_draw_target(ProgressDrawTarget::hidden());
    }
}

/// Takes the bars off the terminal while something else is printed.
pub fn suspend<T>(print: impl FnOnce() -> T) -> T {
    match BARS.get() {
        Some(bars) => bars.suspend(print),
        None => print(),
    }
}

/// Without a length, it is a spinner.
pub fn start(task: &'static str, length: Option<u64>) -> ProgressBar {
    let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
    let Some(bars) = BARS.get() else { return bar };
    let template = if length.is_some() { "{msg} {bar:30} {percent} % {elapsed}" } else { "{msg} {spinner} {elapsed}" };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = bar.with_style(style).with_message(task).with_finish(ProgressFinish::AndClear);
    let waiting = bar.downgrade();
    thread::spawn(move || {
        thread::sleep(DELAY);
        waiting.upgrade().into_iter().for_each(|bar| bars.add(bar).enable_steady_tick(TICK));
    });
    bar
}

/// Shows a spinner for work that cannot tell how far it is.
pub fn during<T>(task: &'static str, work: impl FnOnce() -> T) -> T {
    let _spinner = start(task, None);
    work()
}

/// Shows a bar for work that reports the fraction that is done.
pub fn by_fraction<T>(task: &'static str, work: impl FnOnce(&dyn Fn(f64)) -> T) -> T {
    const STEPS: u64 = 1000;
    let bar = start(task, Some(STEPS));
    work(&|fraction| bar.set_position((fraction * STEPS as f64) as u64))
}
