package event

// PlaceArrival is what the door does for someone who has come.
var PlaceArrival = (*Tx).placeArrival
