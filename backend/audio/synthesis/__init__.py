"""From text to sound: sentences, how a Brazilian says them, the engines and the audio formats."""
