fn main() {
    oddsmith_web::worker::games::encounter();
}
