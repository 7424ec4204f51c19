//! Reads the words for kinds of road user.

use roadlens_network::Participant;

pub fn participant(text: &str) -> Option<Participant> {
    const WORDS: [(&[&str], Participant); 7] = [
        (&["pedestrian", "person", "walker", "human"], Participant::Pedestrian),
        (&["motorcy", "motorbi", "moped"], Participant::Motorcycle),
        (&["cycl", "bike", "scooter", "pedelec"], Participant::Bicycle),
        (&["truck", "trailer", "lorry"], Participant::Truck),
        (&["bus"], Participant::Bus),
        (&["tram", "train"], Participant::Rail),
        (&["car", "van", "vehicle"], Participant::Car),
    ];
    let text = text.to_lowercase();
    // These are also parts of other words, as in "stopped" and "motor_vehicle".
    if text.split(|it: char| !it.is_alphabetic()).any(|word| matches!(word, "ped" | "peds")) {
        return Some(Participant::Pedestrian);
    } else if text == "motor" {
        return Some(Participant::Motorcycle);
    }
    let letters = text.replace(|it: char| !it.is_alphabetic(), "");
    WORDS.into_iter().find(|(words, _)| words.iter().any(|word| letters.contains(word))).map(|(_, who)| who)
}
