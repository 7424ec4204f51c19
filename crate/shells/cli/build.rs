fn main() {
    // The site is embedded file by file, so the compiler would not notice one that is new.
    println!("cargo::rerun-if-changed=../../../dist");
}
