fn main() -> std::process::ExitCode {
    cairn::run(std::env::args_os())
}
