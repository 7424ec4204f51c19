//! Bytes that carry a network to another thread or process of the same build. They are stored only as [`shards`].
//!
//! serde would copy what an `Arc` shares once for each owner, so shared values are numbered and written once.

mod pieces;
pub(crate) mod shards;

use std::{
    any::Any,
    cell::RefCell,
    collections::HashMap,
    fmt,
    io::{BufWriter, Write},
    marker::PhantomData,
    sync::Arc,
};

use roadlens_source::StoredFile;
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{DeserializeOwned, SeqAccess, Visitor},
};

pub use postcard::Error as SnapshotError;

type ReadValues = HashMap<u32, Arc<dyn Any + Send + Sync>>;

thread_local! {
    /// Each shared value that has been written has a number, by its address.
    static WRITTEN: RefCell<HashMap<*const (), u32>> = RefCell::default();
    static READ: RefCell<ReadValues> = RefCell::default();
}

pub fn write_snapshot(value: &impl Serialize, out: &mut dyn Write) -> Result<(), SnapshotError> {
    let outcome = postcard::to_io(value, BufWriter::new(out)).map(drop);
    WRITTEN.take();
    outcome
}

pub fn read_snapshot<T: DeserializeOwned>(file: &dyn StoredFile) -> Result<T, SnapshotError> {
    let outcome = T::deserialize(&mut postcard::Deserializer::from_flavor(pieces::Pieces::of(file)));
    READ.take();
    outcome
}

pub fn encode_snapshot(value: &impl Serialize) -> Result<Vec<u8>, SnapshotError> {
    let mut bytes = Vec::new();
    write_snapshot(value, &mut bytes)?;
    Ok(bytes)
}

pub fn decode_snapshot<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, SnapshotError> {
    let outcome = postcard::from_bytes(bytes);
    READ.take();
    outcome
}

/// Reads a long list into exactly the room that it needs. serde distrusts its length, and would let it grow by doubling.
pub(crate) fn rows<'de, T: Deserialize<'de>, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<T>, D::Error> {
    struct Rows<T>(PhantomData<T>);

    impl<'de, T: Deserialize<'de>> Visitor<'de> for Rows<T> {
        type Value = Vec<T>;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("a list")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, mut source: A) -> Result<Vec<T>, A::Error> {
            let mut rows = Vec::with_capacity(source.size_hint().unwrap_or(0));
            while let Some(row) = source.next_element()? {
                rows.push(row);
            }
            Ok(rows)
        }
    }

    deserializer.deserialize_seq(Rows(PhantomData))
}

pub(crate) mod shared {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    use super::*;

    pub fn serialize<T: Serialize, S: Serializer>(value: &Arc<T>, serializer: S) -> Result<S::Ok, S::Error> {
        let (number, is_new) = WRITTEN.with_borrow_mut(|written| {
            let next = written.len() as u32;
            let number = *written.entry(Arc::as_ptr(value).cast()).or_insert(next);
            (number, number == next)
        });
        (number, is_new.then_some(&**value)).serialize(serializer)
    }

    pub fn deserialize<'de, T, D>(deserializer: D) -> Result<Arc<T>, D::Error>
    where
        T: Deserialize<'de> + Any + Send + Sync,
        D: Deserializer<'de>,
    {
        let (number, value) = <(u32, Option<T>)>::deserialize(deserializer)?;
        let known = READ.with_borrow_mut(|read| {
            read.extend(value.map(|value| (number, Arc::new(value) as _)));
            read.get(&number)?.clone().downcast().ok()
        });
        known.ok_or_else(|| D::Error::custom("a shared value is missing"))
    }
}

pub(crate) mod shared_option {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(bound = "")]
    struct Shared<T: Serialize + DeserializeOwned + Any + Send + Sync>(#[serde(with = "shared")] Arc<T>);

    pub fn serialize<T, S: Serializer>(value: &Option<Arc<T>>, serializer: S) -> Result<S::Ok, S::Error>
    where
        T: Serialize + DeserializeOwned + Any + Send + Sync,
    {
        value.clone().map(Shared).serialize(serializer)
    }

    pub fn deserialize<'de, T, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Arc<T>>, D::Error>
    where
        T: Serialize + DeserializeOwned + Any + Send + Sync,
    {
        Ok(Option::deserialize(deserializer)?.map(|Shared(value)| value))
    }
}

pub(crate) mod shared_once {
    use std::sync::OnceLock;

    use serde::{Deserializer, Serializer};

    use super::*;

    pub fn serialize<T, S: Serializer>(value: &OnceLock<Arc<T>>, serializer: S) -> Result<S::Ok, S::Error>
    where
        T: Serialize + DeserializeOwned + Any + Send + Sync,
    {
        shared_option::serialize(&value.get().cloned(), serializer)
    }

    pub fn deserialize<'de, T, D: Deserializer<'de>>(deserializer: D) -> Result<OnceLock<Arc<T>>, D::Error>
    where
        T: Serialize + DeserializeOwned + Any + Send + Sync,
    {
        Ok(shared_option::deserialize(deserializer)?.map(OnceLock::from).unwrap_or_default())
    }
}

/// Defines a serde module for `&'static` constants of the readers. Each distinct value is leaked once.
macro_rules! interned {
    ($module:ident, $constant:ty) => {
        pub(crate) mod $module {
            use std::sync::{Mutex, PoisonError};

            use serde::{Deserialize, Deserializer, Serialize, Serializer};

            static KNOWN: Mutex<Vec<&$constant>> = Mutex::new(Vec::new());

            pub fn serialize<S: Serializer>(value: &$constant, serializer: S) -> Result<S::Ok, S::Error> {
                value.serialize(serializer)
            }

            pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<&'static $constant, D::Error> {
                let value = Box::<$constant>::deserialize(deserializer)?;
                let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
                let index = known.iter().position(|known| **known == *value).unwrap_or(known.len());
                if index == known.len() {
                    known.push(Box::leak(value));
                }
                Ok(known[index])
            }
        }
    };
}
pub(crate) use interned;

/// A few words that a reader has as a constant. The alias keeps serde from borrowing them from the snapshot.
pub type Phrase = &'static str;
interned!(phrase, str);
