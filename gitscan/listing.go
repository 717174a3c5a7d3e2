package gitscan

// listing is one folder's files in git's order, with its subfolders in between.
// Each folder has its own, so that a parallel walk needs no lock and no final sort.
type listing struct {
	files      []File
	subfolders []subfolder
}

type subfolder struct {
	listing  *listing
	position int // how many of the parent's files come before it
}

func (l *listing) add(f File) { l.files = append(l.files, f) }

func (l *listing) addSubfolder() *listing {
	added := &listing{}
	l.subfolders = append(l.subfolders, subfolder{listing: added, position: len(l.files)})
	return added
}

// flatten returns the files of the folder and of all that is below it, in order.
func (l *listing) flatten() []File { return l.appendTo(make([]File, 0, l.count())) }

func (l *listing) count() int {
	total := len(l.files)
	for _, sub := range l.subfolders {
		total += sub.listing.count()
	}
	return total
}

func (l *listing) appendTo(all []File) []File {
	copied := 0
	for _, sub := range l.subfolders {
		all = append(all, l.files[copied:sub.position]...)
		all = sub.listing.appendTo(all)
		copied = sub.position
	}
	return append(all, l.files[copied:]...)
}
