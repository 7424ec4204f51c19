//! Serves requests as a worker would.

use std::{
    io::{self, Write},
    sync::Arc,
};

use roadlens_baked::BakedFolder;
use roadlens_engine::protocol::{Codec, EngineSession, Host, RequestError, Session};
use roadlens_input::Entry;
use roadlens_source::StoredFile;
use roadlens_testing::stored::FakeFile;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

struct Arguments(std::vec::IntoIter<Value>);

impl Codec for Arguments {
    type Reply = Value;

    fn next_argument<T: DeserializeOwned>(&mut self) -> Result<T, RequestError> {
        serde_json::from_value(self.0.next().unwrap_or_default())
            .map_err(|error| RequestError::Codec(error.to_string()))
    }

    fn reply<T: Serialize>(&self, value: &T) -> Result<Value, RequestError> {
        Ok(serde_json::to_value(value).unwrap())
    }
}

struct Files<'a> {
    files: &'a [(&'a str, Arc<FakeFile>)],
    blob: Vec<u8>,
}

impl Write for Files<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.blob.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Host for Files<'_> {
    fn files(&self) -> Vec<Entry> {
        self.files.iter().map(|(name, file)| Entry { path: (*name).into(), size: file.size() }).collect()
    }

    fn file(&self, index: usize) -> io::Result<Arc<dyn StoredFile>> {
        Ok(self.files[index].1.clone())
    }

    fn baked_folder(&self) -> Arc<dyn BakedFolder> {
        unreachable!("no test here opens a baked map")
    }

    fn progress(&self, _: f64) {}

    fn milliseconds(&self) -> f64 {
        0.0
    }
}

/// Gives the reply and the blob.
pub fn ask_with(
    session: &mut impl Session,
    name: &str,
    arguments: Value,
    files: &[(&str, Arc<FakeFile>)],
) -> (Value, Vec<u8>) {
    let (arguments, mut host) = (arguments.as_array().unwrap().clone(), Files { files, blob: Vec::new() });
    let reply = session.answer(name, &mut Arguments(arguments.into_iter()), &mut host);
    (reply.unwrap_or_else(|error| json!({ "refusal": error.to_string() })), host.blob)
}

pub fn ask(session: &mut impl Session, name: &str, arguments: Value) -> Value {
    ask_with(session, name, arguments, &[]).0
}

pub fn opened(files: &[(&str, Arc<FakeFile>)]) -> (EngineSession, Value) {
    let mut engine = EngineSession::default();
    ask_with(&mut engine, "load", json!([[], false]), files);
    let facts = ask(&mut engine, "open", json!([false]));
    (engine, facts)
}
