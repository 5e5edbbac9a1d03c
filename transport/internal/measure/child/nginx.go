//go:build linux

package child

import (
	"fmt"
	"os"
	"path/filepath"
)

// nginxConfig is that of docs/guides/hosting.md, in one process that keeps to its folder.
const nginxConfig = `
daemon off;
master_process off;
pid nginx.pid;
events { worker_connections 16384; }
http {
    access_log off;
    client_body_temp_path .;
    proxy_temp_path .;
    fastcgi_temp_path .;
    uwsgi_temp_path .;
    scgi_temp_path .;
    server {
        listen 127.0.0.1:%d ssl sndbuf=16k;
        ssl_protocols TLSv1.2 TLSv1.3;
        ssl_certificate %s;
        ssl_certificate_key %s;
        location / {
            proxy_pass http://127.0.0.1:%d;
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
            proxy_set_header Host $http_host;
        }
    }
}
`

// configureNginx returns the command for an nginx that ends TLS on port, with the
// certificate in dir, and passes players on to the port upstream.
func configureNginx(dir string, port, upstream int) (command string, err error) {
	config := fmt.Appendf(nil, nginxConfig, port, certFile, keyFile, upstream)
	return fmt.Sprintf("nginx -e stderr -p %q -c nginx.conf", dir), os.WriteFile(filepath.Join(dir, "nginx.conf"), config, 0o600)
}
