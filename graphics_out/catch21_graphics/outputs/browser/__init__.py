"""The picture and the sound as a stream, for a web page that only composites and plays."""
