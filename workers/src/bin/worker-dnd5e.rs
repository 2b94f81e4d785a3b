fn main() {
    oddsmith_web::worker::games::dnd5e();
}
