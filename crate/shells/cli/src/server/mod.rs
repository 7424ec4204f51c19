//! The web server of the `serve` verb. It is public so that tests can give it a site.

use crate::files::name_of;

mod map_file;

use std::{
    borrow::Cow,
    io,
    net::{Ipv4Addr, TcpListener},
    path::PathBuf,
    sync::Arc,
};

use axum::{
    Router,
    extract::{Request, State},
    http::{HeaderMap, HeaderValue, Method, StatusCode, header},
    response::{IntoResponse, Response},
};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

pub const FRONT_PAGE: &str = "index.html";
/// A cloud may have thousands of tiles, so the address names a list of the overlays.
const OVERLAY_LIST: &str = "overlays/all.list";
const USUAL_PORT: u16 = 8710;
/// This is the port that a browser leaves unsaid.
const HTTP_PORT: u16 = 80;
const ENCODED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// The contents of the site's file at a path without a leading slash.
pub type StaticSite = fn(&str) -> Option<Cow<'static, [u8]>>;

pub struct Server {
    listener: TcpListener,
    contents: Contents,
}

/// A request only ever picks from these, and never becomes a path on disk.
struct Contents {
    site: StaticSite,
    /// Each file comes with its name.
    map_files: Vec<(String, PathBuf)>,
    overlays: Vec<PathBuf>,
    old_files: Vec<PathBuf>,
    port: u16,
}

impl Server {
    /// Without a port, it takes the usual one or else any. Of files that share a name, the last is served.
    pub fn bind(port: Option<u16>, site: StaticSite, paths: Vec<PathBuf>) -> io::Result<Self> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind)?;
        let mut map_files: Vec<(String, PathBuf)> = Vec::new();
        for path in paths {
            let name = name_of(&path);
            map_files.retain(|(other, _)| *other != name);
            map_files.push((name, path));
        }
        Ok(Self {
            contents: Contents {
                site,
                map_files,
                overlays: Vec::new(),
                old_files: Vec::new(),
                port: listener.local_addr()?.port(),
            },
            listener,
        })
    }

    pub fn with_overlays(mut self, paths: Vec<PathBuf>) -> Self {
        self.contents.overlays = paths;
        self
    }

    pub fn with_old_version(mut self, paths: Vec<PathBuf>) -> Self {
        self.contents.old_files = paths;
        self
    }

    /// Gives the address of the page that shows the map and follows its changes.
    pub fn address(&self) -> String {
        let encode = |text: &str| utf8_percent_encode(text, ENCODED).to_string();
        // A name is encoded once as a part of a path, and once more as a value in the query.
        let maps = self.contents.map_files.iter().map(|(name, _)| format!("map=map/{}&", encode(&encode(name))));
        let old: Vec<_> =
            self.contents.old_files.iter().map(|path| format!("old/{}", encode(&encode(&name_of(path))))).collect();
        let options = [
            (!self.contents.overlays.is_empty()).then(|| format!("overlays={OVERLAY_LIST}")),
            (!old.is_empty()).then(|| format!("compare={}", old.join("+"))),
        ];
        let options = options.into_iter().flatten().collect::<Vec<_>>().join("&");
        let mark = if options.is_empty() { "" } else { "#" };
        format!(
            "http://{}:{}/?{}watch{mark}{options}",
            Ipv4Addr::LOCALHOST,
            self.contents.port,
            maps.collect::<String>()
        )
    }

    /// Answers until the process ends.
    pub fn run(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let router = Router::new().fallback(answer).with_state(Arc::new(self.contents));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await })
    }
}

async fn answer(State(contents): State<Arc<Contents>>, request: Request) -> Response {
    let (request, _) = request.into_parts();
    let mut response = if !contents.is_own_host(&request.headers) {
        StatusCode::FORBIDDEN.into_response()
    } else if ![Method::GET, Method::HEAD].contains(&request.method) {
        (StatusCode::METHOD_NOT_ALLOWED, [(header::ALLOW, "GET, HEAD")]).into_response()
    } else {
        let found = contents.file(request.uri.path(), &request.headers).await;
        found.unwrap_or_else(|| StatusCode::NOT_FOUND.into_response())
    };
    // The same address may serve another map, or another release, a moment later.
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response.headers_mut().insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    response
}

impl Contents {
    /// Another site can point its own name at this machine to read the user's map.
    fn is_own_host(&self, headers: &HeaderMap) -> bool {
        let hosts: Vec<_> = headers.get_all(header::HOST).iter().map(HeaderValue::to_str).collect();
        let [Ok(host)] = hosts[..] else { return false };
        let name = host.strip_suffix(&format!(":{}", self.port)).or((self.port == HTTP_PORT).then_some(host));
        name.is_some_and(|name| name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
    }

    async fn file(&self, path: &str, headers: &HeaderMap) -> Option<Response> {
        let path = percent_decode_str(path.strip_prefix('/')?).decode_utf8().ok()?;
        if let Some(name) = path.strip_prefix("map/") {
            let (_, path) = self.map_files.iter().find(|(own, _)| own == name)?;
            return map_file::send(path, headers).await.ok();
        }
        if let Some(name) = path.strip_prefix("old/") {
            return map_file::send(self.old_files.iter().find(|path| name_of(path) == name)?, headers).await.ok();
        }
        if path == OVERLAY_LIST {
            let line = |(index, path): (usize, &PathBuf)| {
                format!("{index}/{}\n", utf8_percent_encode(&name_of(path), ENCODED))
            };
            return Some(self.overlays.iter().enumerate().map(line).collect::<String>().into_response());
        }
        if let Some((index, name)) = path.strip_prefix("overlays/").and_then(|rest| rest.split_once('/')) {
            let path = self.overlays.get(index.parse::<usize>().ok()?).filter(|path| name_of(path) == name)?;
            return map_file::send(path, headers).await.ok();
        }
        let path = if path.is_empty() { FRONT_PAGE } else { &path };
        let kind = mime_guess::from_path(path).first_raw().unwrap_or(map_file::ANY_BYTES);
        Some(([(header::CONTENT_TYPE, kind)], (self.site)(path)?).into_response())
    }
}
