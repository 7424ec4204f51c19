//! The macro that turns a table of requests into a dispatcher and a description, and what both need of a shell.

use std::{
    io::{self, Write},
    sync::Arc,
};

use roadlens_baked::BakedFolder;
use roadlens_input::Entry;
use roadlens_source::StoredFile;
use serde::{Serialize, de::DeserializeOwned};

use super::RequestError;

/// What the shell lends to one request. Bytes that are written to it come back to the page as a blob.
pub trait Host: Write {
    /// Lists the files that came with the request.
    fn files(&self) -> Vec<Entry>;

    /// Gives one of those files, which can still be read after the request.
    fn file(&self, index: usize) -> io::Result<Arc<dyn StoredFile>>;

    /// Gives the baked map that the worker has been started for.
    fn baked_folder(&self) -> Arc<dyn BakedFolder>;

    fn progress(&self, fraction: f64);

    /// Reads a clock, of which only differences count.
    fn milliseconds(&self) -> f64;
}

/// Converts one request's arguments and its reply.
pub trait Codec {
    type Reply;

    fn next_argument<T: DeserializeOwned>(&mut self) -> Result<T, RequestError>;

    fn reply<T: Serialize>(&self, value: &T) -> Result<Self::Reply, RequestError>;
}

/// The state of one wasm module.
pub trait Session {
    fn answer<C: Codec>(&mut self, name: &str, codec: &mut C, host: &mut dyn Host) -> Result<C::Reply, RequestError>;

    #[cfg(feature = "typescript")]
    fn describe(visitor: &mut impl ts_rs::TypeVisitor, config: &ts_rs::Config) -> Vec<Row>;
}

/// One request, with its types as TypeScript spells them.
#[cfg(feature = "typescript")]
pub struct Row {
    pub name: &'static str,
    pub doc: &'static [&'static str],
    pub flags: &'static [&'static str],
    pub arguments: Vec<(&'static str, String)>,
    pub reply: String,
}

/// A row is `name(arguments) [flags] -> Reply = expression;`. These flags exist:
///
/// - `files`: the page adds files after the arguments, which the host lends.
/// - `blob`: the page gets what is written to the host, beside the reply.
/// - `tile`, `background`: the request waits for all of a higher priority. One with neither has the highest.
///
/// An expression in `[then …]` follows every request, and can still make it fail. One in `[else …]` gives the session
/// that answers all other requests.
macro_rules! requests {
    (
        $session_type:ty, |$session:ident, $host:ident| $([then $after:expr])? $([else $other:expr])?
        $(
            $(#[doc = $doc:literal])*
            $name:ident($($argument:ident: $argument_type:ty),*) $([$($flag:ident),+])? -> $reply:ty = $body:expr;
        )*
    ) => {
        impl $crate::protocol::Session for $session_type {
            fn answer<C: $crate::protocol::Codec>(
                &mut self,
                name: &str,
                codec: &mut C,
                $host: &mut dyn $crate::protocol::Host,
            ) -> Result<C::Reply, $crate::protocol::RequestError> {
                let $session = self;
                let mut reply = || match name {
                    $(stringify!($name) => {
                        $(let $argument: $argument_type = codec.next_argument()?;)*
                        let reply: $reply = $body;
                        codec.reply(&reply)
                    })*
                    $(_ if true => $other.answer(name, codec, $host),)?
                    _ => Err($crate::protocol::RequestError::Unknown(name.into())),
                };
                let reply = reply();
                $($after?;)?
                reply
            }

            #[cfg(feature = "typescript")]
            fn describe(
                visitor: &mut impl ts_rs::TypeVisitor,
                config: &ts_rs::Config,
            ) -> Vec<$crate::protocol::table::Row> {
                use ts_rs::TS;
                $(
                    $(visitor.visit::<$argument_type>();)*
                    visitor.visit::<$reply>();
                )*
                vec![$($crate::protocol::table::Row {
                    name: stringify!($name),
                    doc: &[$($doc),*],
                    flags: &[$($(stringify!($flag)),+)?],
                    arguments: vec![$((stringify!($argument), <$argument_type as TS>::name(config))),*],
                    reply: <$reply as TS>::name(config),
                }),*]
            }
        }
    };
}
pub(super) use requests;
