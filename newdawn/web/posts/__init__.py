"""The editor of posts, their pictures, and the pages with which a GM takes one down."""
