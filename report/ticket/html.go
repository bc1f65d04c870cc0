package ticket

import (
	_ "embed"
	"html/template"
	"io"
	"sync"
)

var (
	//go:embed report.html.tmpl
	pageSource string
	//go:embed report.css
	styleSheet string

	pageTemplate = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("page").Funcs(template.FuncMap{
			"styleSheet": func() template.CSS { return template.CSS(styleSheet) },
		}).Parse(pageSource))
	})
)

// HTML writes the report as one file without scripts, which fetches nothing.
func (r *Report) HTML(out io.Writer) error { return pageTemplate().Execute(out, r) }
