use crate::Room;
use serde_json::json;

#[test]
fn reset_restarts_the_bench_or_the_lesson_after_a_reload_too_and_can_be_undone() {
    let mut chosen = Room::open("");
    chosen.act("lesson", json!({"id": "chromate"}));
    for mut room in [Room::open(""), Room::open("lesson=beers-law"), chosen] {
        let start = room.link();
        room.dispense(1, 1.0);
        let mut reloaded = room.reloaded();
        reloaded.dispense(1, 1.0);
        for room in [&mut room, &mut reloaded] {
            let worked = room.link();
            room.act("reset", json!({}));
            assert_eq!(room.link(), start);
            room.act("undo", json!({}));
            assert_eq!(room.link(), worked);
        }
    }
}

#[test]
fn a_students_reset_returns_to_all_that_the_teacher_set_up() {
    let mut teacher = Room::open("lab");
    teacher.act("instructions", json!({"text": "Dilute it."}));
    teacher.act("fill", json!({"ml": 2}));
    let mut student = teacher.reloaded();
    student.act("rinse", json!({}));
    let mut student = student.reloaded();
    student.act("reset", json!({}));
    assert_eq!(student.link(), teacher.link());
}
