//! The server with a site of the test's own, and the verb with whatever site it was built with.

use std::{
    borrow::Cow,
    fs::{self, File},
    io::{BufRead, BufReader, Read, Write},
    net::{TcpListener, TcpStream},
    path::{Path, PathBuf},
    process::{Command, Output, Stdio},
    time::{Duration, UNIX_EPOCH},
};

use roadlens_cli::server::Server;
use tempfile::TempDir;

const PATIENCE: Duration = Duration::from_secs(30);

fn site(path: &str) -> Option<Cow<'static, [u8]>> {
    ["index.html", "app.js", "page.css", "icon.svg", "engine.wasm"]
        .contains(&path)
        .then(|| path.as_bytes().to_vec().into())
}

/// Each file holds its own name.
fn folder_with(names: &[&str]) -> (TempDir, Vec<PathBuf>) {
    let folder = tempfile::tempdir().unwrap();
    let paths: Vec<_> = names.iter().map(|name| folder.path().join(name)).collect();
    paths.iter().zip(names).for_each(|(path, name)| fs::write(path, name).unwrap());
    (folder, paths)
}

struct Client {
    host: String,
    query: String,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Reply {
    fn header(&self, name: &str) -> &str {
        self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": ")).unwrap_or_default()
    }
}

impl Client {
    fn at(address: &str) -> Self {
        let (host, query) = address.strip_prefix("http://").unwrap().split_once("/?").unwrap();
        assert!(host.starts_with("127.0.0.1:"), "{address}");
        Self { host: host.into(), query: query.into() }
    }

    fn of_new_server(paths: &[PathBuf]) -> Self {
        let server = Server::bind(Some(0), site, paths.to_vec()).unwrap();
        let client = Self::at(&server.address());
        std::thread::spawn(|| server.run());
        client
    }

    fn send(&self, text: &str) -> TcpStream {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.write_all(text.as_bytes()).unwrap();
        stream
    }

    fn ask_with(&self, request: &str, headers: &str) -> Reply {
        let mut text = String::new();
        self.send(&format!("{request} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n"))
            .read_to_string(&mut text)
            .unwrap();
        let (head, body) = text.split_once("\r\n\r\n").unwrap();
        Reply { status: head.split(' ').nth(1).unwrap().parse().unwrap(), head: head.into(), body: body.into() }
    }

    fn ask(&self, request: &str) -> Reply {
        self.ask_with(request, &format!("Host: {}\r\n", self.host))
    }
}

#[test]
fn the_site_comes_with_its_content_types() {
    let client = Client::of_new_server(&[]);
    for (path, file, kind) in [
        ("/?map=map/a&watch", "index.html", "text/html"),
        ("/app.js", "app.js", "text/javascript"),
        ("/page.css", "page.css", "text/css"),
        ("/icon.svg", "icon.svg", "image/svg+xml"),
        ("/engine.wasm", "engine.wasm", "application/wasm"),
    ] {
        let reply = client.ask(&format!("GET {path}"));
        assert_eq!((reply.status, &reply.body[..], reply.header("content-type")), (200, file, kind));
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
    }
}

#[test]
fn any_name_is_encoded_as_a_path_and_again_as_a_value() {
    let (_folder, paths) = folder_with(&["ß &+%#\n.html", "b.yaml"]);
    let client = Client::of_new_server(&paths);
    assert_eq!(client.query, "map=map/%25C3%259F%2520%2526%252B%2525%2523%250A.html&map=map/b.yaml&watch");
    let reply = client.ask("GET /map/%C3%9F%20%26%2B%25%23%0A.html");
    assert_eq!((&reply.body[..], reply.header("content-type")), ("ß &+%#\n.html", "application/octet-stream"));
}

#[test]
fn a_map_is_read_anew_and_its_tag_follows_time_and_size() {
    let (_folder, paths) = folder_with(&["a.xodr"]);
    let client = Client::of_new_server(&paths);
    let save = |text: &str, milliseconds| {
        fs::write(&paths[0], text).unwrap();
        let file = File::options().write(true).open(&paths[0]).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_millis(milliseconds)).unwrap();
        let [get, head] = ["GET", "HEAD"].map(|method| client.ask(&format!("{method} /map/a.xodr")));
        assert_eq!((&get.body[..], get.header("cache-control")), (text, "no-cache"));
        assert_eq!((&head.body[..], head.header("etag")), ("", get.header("etag")));
        assert_eq!(head.header("content-length"), text.len().to_string());
        get.header("etag").to_owned()
    };
    let [first, later, longer] = [save("one", 1000), save("two", 1001), save("three", 1001)];
    assert!(first != later && later != longer);
    let status_knowing =
        |tag| client.ask_with("GET /map/a.xodr", &format!("Host: {}\r\nIf-None-Match: {tag}\r\n", client.host)).status;
    assert_eq!([status_knowing(&later), status_knowing(&longer)], [200, 304]);
    fs::remove_file(&paths[0]).unwrap();
    assert_eq!(client.ask("HEAD /map/a.xodr").status, 404);
    assert_eq!(save("one", 1000), first);
}

#[test]
fn nothing_but_the_site_and_the_map_is_served() {
    let (_folder, paths) = folder_with(&["a.xodr", "other.xodr"]);
    let client = Client::of_new_server(&paths[..1]);
    let absolute = format!("/map/{}", paths[1].display());
    for path in
        ["/map/other.xodr", "/map/", "/a.xodr", "/map/a.xodr/../other.xodr", "/map/%2E/other.xodr", "/%FF", &absolute]
    {
        assert_eq!(client.ask(&format!("GET {path}")).status, 404, "{path}");
    }
    let reply = client.ask("DELETE /map/a.xodr");
    assert_eq!((reply.status, reply.header("allow")), (405, "GET, HEAD"));
}

#[test]
fn overlays_are_listed_and_served_even_where_they_share_a_name() {
    let folder = tempfile::tempdir().unwrap();
    let paths = ["a", "b"].map(|part| {
        std::fs::create_dir(folder.path().join(part)).unwrap();
        let path = folder.path().join(part).join("my cloud.pcd");
        std::fs::write(&path, part).map(|()| path).unwrap()
    });
    let server = Server::bind(Some(0), site, Vec::new()).unwrap().with_overlays(paths.into());
    let client = Client::at(&server.address());
    std::thread::spawn(|| server.run());
    assert_eq!(client.query, "watch#overlays=overlays/all.list");
    assert_eq!(client.ask("GET /overlays/all.list").body, "0/my%20cloud.pcd\n1/my%20cloud.pcd\n");
    assert_eq!(client.ask("GET /overlays/1/my%20cloud.pcd").body, "b");
    assert!(
        ["/overlays/2/my%20cloud.pcd", "/overlays/1/../a"]
            .iter()
            .all(|path| client.ask(&format!("GET {path}")).status == 404)
    );
}

#[test]
fn an_old_version_is_served_apart_from_the_map_whose_name_it_shares() {
    let [(_new, paths), (_old, old_paths)] = [(); 2].map(|()| folder_with(&["a b.osm", "map_projector_info.yaml"]));
    fs::write(&old_paths[0], "old").unwrap();
    let server = Server::bind(Some(0), site, paths).unwrap().with_old_version(old_paths);
    let client = Client::at(&server.address());
    std::thread::spawn(|| server.run());
    assert!(client.query.ends_with("#compare=old/a%2520b.osm+old/map_projector_info.yaml"), "{}", client.query);
    assert_eq!(["map", "old"].map(|it| client.ask(&format!("GET /{it}/a%20b.osm")).body), ["a b.osm", "old"]);
    assert_eq!(client.ask("GET /old/other.osm").status, 404);
}

#[test]
fn only_its_own_host_names_are_answered() {
    let (_folder, paths) = folder_with(&["a.xodr"]);
    let client = Client::of_new_server(&paths);
    let (_, port) = client.host.split_once(':').unwrap();
    let status =
        |host: &str| client.ask_with("GET /map/a.xodr", &format!("Host: {}\r\n", host.replace("PORT", port))).status;
    assert_eq!(["127.0.0.1:PORT", "LocalHost:PORT"].map(status), [200; 2]);
    let foreign =
        ["maps.example:PORT", "localhost.example:PORT", "localhost", "localhost:1", "localhost:PORT\r\nHost: a"];
    assert_eq!(foreign.map(status), [403; 5]);
    assert_eq!(client.ask_with("GET /", "").status, 403);
}

#[test]
fn clients_that_stall_hold_up_no_other() {
    let (_folder, paths) = folder_with(&["large.xodr", "small.xodr"]);
    File::create(&paths[0]).unwrap().set_len(1 << 28).unwrap();
    let client = Client::of_new_server(&paths);
    let requests = ["GET /map/lar".into(), format!("GET /map/large.xodr HTTP/1.1\r\nHost: {}\r\n\r\n", client.host)];
    let _stalled: Vec<_> = requests.iter().cycle().take(16).map(|request| client.send(request)).collect();
    assert_eq!(client.ask("GET /map/small.xodr").body, "small.xodr");
}

#[test]
fn a_port_that_was_asked_for_is_not_swapped_for_another() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let refusal = Server::bind(Some(taken.local_addr().unwrap().port()), site, Vec::new()).err().unwrap();
    assert_eq!(refusal.kind(), std::io::ErrorKind::AddrInUse);
}

#[test]
fn without_a_port_a_second_server_finds_one_of_its_own() {
    let [first, second] = [(); 2].map(|()| Server::bind(None, site, Vec::new()).unwrap());
    assert_ne!(first.address(), second.address());
}

fn verb(map: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_roadlens"));
    command.args(["serve", "--port", "0"]).arg(map).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

#[track_caller]
fn assert_refused(Output { status, stderr, .. }: Output, cause: &str) {
    let error = String::from_utf8(stderr).unwrap();
    assert!(status.code() == Some(2) && error.contains(cause), "{error}");
}

#[test]
fn the_verb_refuses_what_is_not_there() {
    let (folder, paths) = folder_with(&["notes.txt"]);
    let missing = folder.path().join("gone\u{1b}.xodr");
    assert_refused(verb(&missing).output().unwrap(), r"gone\u{1b}.xodr");
    assert_refused(verb(&paths[0]).arg("--dem").arg(&missing).output().unwrap(), "gone");
    assert_refused(verb(&paths[0]).arg("--compare").arg(&missing).output().unwrap(), "gone");
    assert_refused(verb(folder.path()).output().unwrap(), "there is no map");
}

#[test]
fn the_verb_serves_a_broken_map_with_its_companions_or_says_how_to_get_the_site() {
    let (folder, paths) = folder_with(&["a.osm", "map_projector_info.yaml", "cloud.pcd"]);
    let (_terrain, models) = folder_with(&["ground.tif", "ground.tif.aux.xml"]);
    for map in [&paths[0], folder.path()] {
        let mut child = verb(map).arg("--dem").arg(&models[0]).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut line).unwrap();
        if !Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../dist/index.html")).exists() {
            _ = (!line.is_empty()).then(|| child.kill());
            assert_refused(child.wait_with_output().unwrap(), "run scripts/build");
            continue;
        }
        let answers = std::panic::catch_unwind(|| {
            let client = Client::at(line.trim_end().strip_prefix("Roadlens is at ").unwrap());
            (
                ["/", "/map/cloud.pcd"].map(|path| client.ask(&format!("GET {path}")).status),
                client.ask("GET /map/a.osm").body,
                client.query,
            )
        });
        child.kill().and_then(|()| child.wait()).unwrap();
        let cloud = if map.is_dir() { "#overlays=overlays/all.list" } else { "" };
        let terrain = "map=map/ground.tif.aux.xml&map=map/ground.tif";
        let query = format!("map=map/a.osm&map=map/map_projector_info.yaml&{terrain}&watch{cloud}");
        assert_eq!(answers.unwrap(), ([200, 404], "a.osm".into(), query));
    }
}
