"""What the chain and the routes call: language model, speech, knowledge, feedback."""
