fn main() -> std::process::ExitCode {
    asktty::main()
}
