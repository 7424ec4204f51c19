//! Reads the words for kinds of road user.

use roadlens_network::Participant;

pub fn participant(text: &str) -> Option<Participant> {
    const WORDS: [(&[&str], Participant); 7] = [
        (&["ped", "person", "walker", "human"], Participant::Pedestrian),
        (&["motor", "moped"], Participant::Motorcycle),
        (&["cycl", "bike", "scooter"], Participant::Bicycle),
        (&["truck", "trailer", "lorry"], Participant::Truck),
        (&["bus"], Participant::Bus),
        (&["tram", "train"], Participant::Rail),
        (&["car", "van", "vehicle"], Participant::Car),
    ];
    let text = text.to_lowercase();
    let fits = |word: &&str| text.contains(word) && (*word != "ped" || !text.contains("moped"));
    WORDS.into_iter().find(|(words, _)| words.iter().any(fits)).map(|(_, participant)| participant)
}
