//! What scripts rely on: protection, output formats, manifests, plugins and completion.

mod protect;
