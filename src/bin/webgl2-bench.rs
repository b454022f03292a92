fn main() {
    meniscus::browser::start();
}
