//! Writes a file whole or not at all, by way of a draft beside it.

use std::{
    fs::{File, Metadata},
    io::{self, BufWriter},
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use anyhow::{Context, Result, bail, ensure};
use tempfile::{NamedTempFile, TempDir};

/// Linux follows as many links.
const MAX_LINKS: usize = 40;

#[derive(Default)]
struct Drafts {
    paths: Vec<PathBuf>,
    /// The signals are caught once there is a draft, and only in a process of the command's own.
    must_catch_signals: bool,
}

/// Whoever makes or renames a draft holds this lock, so that an interruption falls before or after.
fn drafts() -> MutexGuard<'static, Drafts> {
    static DRAFTS: Mutex<Drafts> = Mutex::new(Drafts { paths: Vec::new(), must_catch_signals: false });
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The process still dies of the signal, since that is what stops a shell's loop.
#[cfg(unix)]
fn remove_drafts_when_interrupted() -> io::Result<()> {
    use std::io::IsTerminal;

    use signal_hook::{consts::signal::*, iterator::Signals, low_level::emulate_default_handler};

    // Under nohup, which takes the terminal away, a hang-up must stay ignored.
    let hang_up = io::stderr().is_terminal().then_some(SIGHUP);
    let mut signals = Signals::new([SIGINT, SIGTERM].into_iter().chain(hang_up))?;
    let watch = move || {
        for signal in &mut signals {
            let drafts = drafts();
            drafts
                .paths
                .iter()
                .for_each(|path| _ = std::fs::remove_file(path).or_else(|_| std::fs::remove_dir_all(path)));
            _ = emulate_default_handler(signal);
        }
    };
    std::thread::Builder::new().spawn(watch).map(drop)
}

#[cfg(not(unix))]
fn remove_drafts_when_interrupted() -> io::Result<()> {
    Ok(())
}

/// Lets a signal remove the drafts and end the process. A library must not do that to its host.
pub fn take_over_signals() {
    drafts().must_catch_signals = true;
}

fn watched_drafts() -> io::Result<MutexGuard<'static, Drafts>> {
    let mut drafts = drafts();
    if std::mem::take(&mut drafts.must_catch_signals) {
        remove_drafts_when_interrupted()?;
    }
    Ok(drafts)
}

/// Makes a private folder, which is removed when it is dropped or the command is interrupted.
pub fn draft_folder(parent: &Path) -> io::Result<TempDir> {
    let mut drafts = watched_drafts()?;
    let folder = tempfile::tempdir_in(parent)?;
    drafts.paths.push(folder.path().to_owned());
    Ok(folder)
}

/// An interruption falls before or after the job.
pub fn uninterrupted<T>(job: impl FnOnce() -> T) -> T {
    let _drafts = drafts();
    job()
}

/// Tells where a path leads through symbolic links, also if no file is there yet.
fn target_of(output: &Path) -> Result<PathBuf> {
    let mut path = std::path::absolute(output)?;
    for _ in 0..MAX_LINKS {
        if !path.is_symlink() {
            return Ok(path);
        }
        path = path.with_file_name("").join(path.read_link()?);
    }
    bail!("its symbolic links lead in a circle")
}

/// The file gets the old one's owner and mode, or else those that any new file gets.
fn create(path: &Path, old: Option<&Metadata>) -> io::Result<File> {
    let mut options = File::options();
    options.read(true).write(true).create_new(true);
    let Some(old) = old else { return options.open(path) };
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt, PermissionsExt, fchown};

        let file = options.mode(0o600).open(path)?;
        // Only root may give a file away, and only members may give it to a group.
        _ = fchown(&file, Some(old.uid()), None);
        let has_group = fchown(&file, None, Some(old.gid())).is_ok();
        // Another group gets no more than everyone had.
        let mode = if has_group { old.mode() } else { old.mode() & (!0o070 | (old.mode() & 0o007) << 3) };
        // File systems without modes refuse this, and then the file stays private.
        _ = file.set_permissions(PermissionsExt::from_mode(mode));
        Ok(file)
    }
    #[cfg(not(unix))]
    options.open(path).and_then(|file| file.set_permissions(old.permissions()).map(|()| file))
}

fn replace(output: &Path, write: impl FnOnce(&mut BufWriter<NamedTempFile>) -> Result<()>) -> Result<()> {
    let old = output.metadata().ok();
    // The draft would take the place of a device or a pipe, such as /dev/null.
    ensure!(old.as_ref().is_none_or(Metadata::is_file), "it is not a regular file");
    let target = target_of(output)?;
    let draft = {
        let mut drafts = watched_drafts()?;
        let draft = tempfile::Builder::new().make_in(target.with_file_name(""), |path| create(path, old.as_ref()))?;
        drafts.paths.push(draft.path().to_owned());
        draft
    };
    let mut out = BufWriter::new(draft);
    write(&mut out)?;
    let draft = out.into_inner()?;
    let mut drafts = drafts();
    drafts.paths.retain(|path| path != draft.path());
    draft.persist(target).map_err(|error| error.error)?;
    Ok(())
}

/// A file that is replaced keeps its mode, and a symbolic link stays and leads to the new file.
pub fn save(output: &Path, write: impl FnOnce(&mut BufWriter<NamedTempFile>) -> Result<()>) -> Result<()> {
    replace(output, write).with_context(|| format!("cannot write {}", output.display()))
}
