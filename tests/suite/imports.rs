//! The source has no circle of imports, and its folders depend one way.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

/// The files that each file imports.
type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;
/// A path such as `crate::rules::Move`, or a module's place in the crate.
type Names = Vec<String>;

/// The files under a folder that have this extension, without their comments and unit tests.
fn sources(folder: &Path, extension: &str) -> Vec<(PathBuf, String)> {
    let mut found = Vec::new();
    for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            found.extend(sources(&path, extension));
        } else if path.extension() == Some(extension.as_ref()) {
            let text = fs::read_to_string(&path).unwrap();
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            let code = lines.filter(|line| !line.trim_start().starts_with("//"));
            found.push((path, code.collect::<Vec<_>>().join("\n")));
        }
    }
    found
}

/// Every path in some code. The braces of a `use` are multiplied out.
fn paths_in(code: &str) -> Vec<Names> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), vec![Names::new()], Names::new());
    let is_mark = |c: char| !c.is_alphanumeric() && c != '_';
    // `pub(in crate::cli)` imports nothing.
    for piece in code.replace("(in crate", "(in").replace("::", "·").split_inclusive(is_mark) {
        let name = piece.trim_end_matches(is_mark);
        path.extend((!name.is_empty()).then(|| name.to_owned()));
        match &piece[name.len()..] {
            "·" => continue,
            "{" if name.is_empty() => prefixes.push(path),
            "{" => prefixes.push(Names::new()),
            mark => {
                let prefix = prefixes.last().map_or(0, Vec::len);
                paths.extend((path.len() > prefix.max(1)).then_some(path));
                if mark == "}" {
                    prefixes.pop();
                }
            }
        }
        path = prefixes.last().cloned().unwrap_or_default();
    }
    paths
}

/// Each module's file, and the paths in it.
struct Crate(BTreeMap<Names, (PathBuf, Vec<Names>)>);

impl Crate {
    fn read() -> Self {
        let module = |(file, code): (PathBuf, String)| {
            let stem = file.with_extension("");
            let names = stem.iter().skip(1).map(|name| name.to_str().unwrap().to_owned());
            (names.filter(|name| name != "mod" && name != "lib").collect(), (file, paths_in(&code)))
        };
        Self(sources("src".as_ref(), "rs").into_iter().map(module).collect())
    }

    /// The module that defines what a path names, if the path leads out of the module it is in.
    fn follow(&self, from: &Names, path: &[String]) -> Option<Names> {
        let mut module = from.clone();
        for name in path {
            let child = [&module[..], std::slice::from_ref(name)].concat();
            match name.as_str() {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) => module = child,
                _ if module == *from => break,
                _ => {
                    let mut passed_on =
                        self.0[&module].1.iter().filter(|path| path.last() == Some(name));
                    return passed_on.find_map(|path| self.follow(&module, path)).or(Some(module));
                }
            }
        }
        (module != *from).then_some(module)
    }

    fn imports(&self) -> Imports {
        let of_module = |(module, (file, paths)): (&Names, &(PathBuf, Vec<Names>))| {
            let imported = paths.iter().filter_map(|path| self.follow(module, path));
            (file.clone(), imported.map(|module| self.0[&module].0.clone()).collect())
        };
        self.0.iter().map(of_module).collect()
    }
}

fn page_imports() -> Imports {
    let of_script = |(file, code): (PathBuf, String)| {
        let after_quotes = code.split("from \"").skip(1).chain(code.split("import \"").skip(1));
        let names = after_quotes.filter_map(|rest| rest.split('"').next());
        let imported = names.filter_map(|name| file.with_file_name(name).canonicalize().ok());
        (file.canonicalize().unwrap(), imported.collect())
    };
    sources("src".as_ref(), "js").into_iter().map(of_script).collect()
}

/// The shortest way along imports from a file back to itself.
fn circle<'a>(imports: &'a Imports, start: &'a PathBuf) -> Option<Vec<&'a PathBuf>> {
    let (mut ways, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(way) = ways.pop_front() {
        let imported = &imports[*way.last()?];
        if imported.contains(start) {
            return Some(way);
        }
        let unseen = imported.iter().filter(|&file| seen.insert(file));
        ways.extend(unseen.map(|file| [&way[..], &[file]].concat()));
    }
    None
}

#[test]
fn no_file_imports_one_that_imports_it() {
    for mut imports in [Crate::read().imports(), page_imports()] {
        let circles = imports.keys().filter_map(|file| circle(&imports, file));
        let circles: Vec<String> = circles.map(|circle| format!("{circle:?}")).collect();
        assert!(circles.is_empty(), "{}", circles.join("\n"));

        let pair =
            imports.iter().find_map(|(file, all)| Some((file.clone(), all.first()?.clone())));
        let (file, imported) = pair.unwrap();
        imports.get_mut(&imported).unwrap().insert(file.clone());
        assert_eq!(circle(&imports, &file), Some(vec![&file, &imported]));
    }
}

#[test]
fn folders_use_only_those_that_the_architecture_lists_before_them() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let rows = page.lines().skip_while(|line| !line.starts_with("| Folder"));
    let cells = rows.map_while(|row| row.split('|').nth(1));
    let listed: Vec<&str> = cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)).collect();
    let rank = |file: &Path| {
        let rank = listed.iter().position(|folder| file.starts_with(Path::new("src").join(folder)));
        rank.unwrap_or_else(|| panic!("{file:?} is in no folder that docs/architecture.md lists"))
    };
    let mut imports = Crate::read().imports();
    imports.retain(|file, _| !file.ends_with("src/lib.rs") && !file.ends_with("src/main.rs"));
    for (file, imported) in &imports {
        let later: Vec<_> = imported.iter().filter(|other| rank(other) > rank(file)).collect();
        assert!(later.is_empty(), "{file:?} imports {later:?}");
    }
    assert!(
        imports[Path::new("src/cli/commands/perft.rs")]
            .contains(Path::new("src/rules/position.rs"))
    );
}
