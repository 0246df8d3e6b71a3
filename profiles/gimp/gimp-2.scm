; For GIMP 2.10.

(define (mitsuite-layer image) (car (gimp-image-get-active-layer image)))

(define (mitsuite-load path) (car (gimp-file-load RUN-NONINTERACTIVE path path)))

(define (mitsuite-save image path) (file-ppm-save RUN-NONINTERACTIVE image (mitsuite-layer image) path path TRUE))

(define (mitsuite-apply operation image)
  (case operation
    ((unsharp) (plug-in-unsharp-mask RUN-NONINTERACTIVE image (mitsuite-layer image) 5.0 0.5 0))
    ((resize) (gimp-image-scale image
                                (quotient (car (gimp-image-width image)) 2)
                                (quotient (car (gimp-image-height image)) 2)))
    ((rotate) (gimp-image-rotate image ROTATE-90))
    ((levels) (gimp-drawable-levels-stretch (mitsuite-layer image)))))
